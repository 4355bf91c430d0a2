"""Distinguish the course's lesson cells from the cells that a student writes."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple


class LessonCell(NamedTuple):
    id: str
    line_hashes: list[str]
    bound_names: list[str]


def hash_lines(source: str) -> list[str]:
    lines = filter(None, map(str.strip, source.splitlines()))
    return sorted({f"{zlib.crc32(line.encode(errors='replace')):x}" for line in lines})


def find_lesson_cell(
    lesson_cells: Iterable[LessonCell], source: str, cell_id: str | None
) -> LessonCell | None:
    """Match by `cell_id`, or by half of the lines: Colab sends no id, and students edit lessons."""
    hashes = set(hash_lines(source))
    best_cell, best_similarity = None, 0.0
    for cell in lesson_cells:
        if cell.id == cell_id:
            return cell
        line_count = max(len(hashes), len(cell.line_hashes), 1)
        similarity = len(hashes.intersection(cell.line_hashes)) / line_count
        if similarity > best_similarity:
            best_cell, best_similarity = cell, similarity
    return best_cell if best_similarity >= 0.5 else None
