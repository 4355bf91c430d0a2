"""The index of a chapter's lesson cells, by which the kernel hooks recognise them."""

from autograder.course.cells import (
    IDENTITY,
    SETUP,
    Notebook,
    find_defined_names,
    is_answer,
    is_code,
    is_test,
)
from neurona.session.lesson_cells import LessonCell, hash_lines


def list_lesson_cells(notebook: Notebook) -> list[LessonCell]:
    """Return an entry for the imports and for each code cell that demonstrates the lesson."""
    return [
        LessonCell(
            cell.get("id", ""),
            hash_lines(cell["source"]),
            sorted(find_defined_names(cell["source"])),
        )
        for cell in filter(is_code, notebook["cells"])
        if cell.get("id") not in (SETUP, IDENTITY) and not (is_answer(cell) or is_test(cell))
    ]
