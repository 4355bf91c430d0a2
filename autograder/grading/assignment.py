"""What a submission is graded against: a released notebook, and the tests behind its cells."""

import ast
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from autograder.course.cells import (
    IMPORTS,
    SETUP,
    Cell,
    Notebook,
    find_defined_names,
    get_grade_id,
    get_nbgrader_metadata,
    get_tested_exercise,
    is_answer,
    is_code,
    is_demo,
    parse_cell,
    read_notebook,
    strip_embedded_test,
)
from autograder.course.layout import Chapter
from autograder.grading.compiled_tests import CompiledTests
from autograder.support.errors import UserError
from autograder.support.filesystem import list_directory
from neurona.checking.source import find_bound_names, transform_cell
lazy from neurona.checking.rubric import Rubric
lazy from neurona.checking.serialization import decode_value, encode_value


class ExerciseSpec(NamedTuple):
    visible: Rubric
    hidden: Rubric
    hidden_inputs: str  # as JSON, encoded once for the whole class
    min_timeout: float


@dataclass
class AssignmentSpec:
    name: str
    notebook: Notebook
    other_paths: list[Path] = field(default_factory=list)  # other assignments' released notebooks
    tests: dict[str, str] = field(default_factory=dict)  # plain tests' full source, by grade id
    points: dict[str, float] = field(default_factory=dict)
    exercises: dict[str, ExerciseSpec] = field(default_factory=dict)

    @property
    def cells(self) -> list[Cell]:
        return self.notebook["cells"]

    @property
    def language(self) -> str:
        return self.notebook["metadata"].get("neurona", {}).get("language", "en")

    @property
    def is_chapter(self) -> bool:
        """False for a plain nbgrader notebook."""
        return "neurona" in self.notebook["metadata"]

    @cached_property
    def answer_names(self) -> dict[int, set[str]]:
        """The functions that each answer cell's stub defines, by the cell's index."""
        return {
            index: {n.name for n in parse_cell(cell["source"]) if isinstance(n, ast.FunctionDef)}
            for index, cell in enumerate(self.cells)
            if is_answer(cell)
        }

    @cached_property
    def lesson_names(self) -> set[str]:
        lessons = (cell for cell in self.cells if is_code(cell) and is_demo(cell))
        return {name for cell in lessons for name in find_defined_names(cell["source"])}

    @cached_property
    def titles(self) -> dict[str, str]:
        """The heading that introduces each graded cell, or "", by grade id and in order."""
        titles, title, is_answered = {}, "", False
        for cell in self.cells:
            metadata = get_nbgrader_metadata(cell)
            if not is_code(cell) and not is_answer(cell):
                headings = re.findall(r"^#{2,6} +(.+?)[ #]*$", cell["source"], re.MULTILINE)
                title = re.sub(r"[`*$]", "", headings[-1]) if headings else title
                is_answered = is_answered and not headings
            elif is_answer(cell) and is_answered:  # the heading was the previous exercise's
                title, is_answered = "", False
            if metadata.get("grade") or metadata.get("task"):
                titles[get_grade_id(cell)], is_answered = title, True
        return titles

    @cached_property
    def other_assignment_texts(self) -> list[set[str]]:
        """For each other assignment, the text of the cells that this one does not share."""
        own = {cell["source"].strip() for cell in self.cells}
        notebooks = map(read_notebook, self.other_paths)
        return [
            {cell["source"].strip() for cell in n["cells"] if not is_answer(cell)} - own
            for n in notebooks
        ]

    def require_python(self) -> None:
        language = self.notebook["metadata"].get("kernelspec", {}).get("language", "python")
        if language.lower() != "python":
            raise UserError(
                f"{self.name}.ipynb is in {language}, and Neurona grades only Python: grade it "
                "with nbgrader, without `configure(c)`."
            )

    def is_preloaded(self, cell: Cell) -> bool:
        """Return whether the fork server runs `cell`, once for the whole class."""
        return self.is_chapter and cell["id"] in (SETUP, IMPORTS)

    def list_warm_up_imports(self, chapter: Chapter) -> list[str]:
        """Return the import statements that most submissions will need."""
        cells = [
            c for c in self.cells if is_code(c) and (c["id"] == IMPORTS or not self.is_chapter)
        ]
        nodes = [node for cell in cells for node in parse_cell(cell["source"])]
        imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        if self.is_chapter:
            solutions = filter(
                is_answer, read_notebook(chapter.get_notebook_path("source"))["cells"]
            )
            words = set(re.findall(r"\w+", " ".join(cell["source"] for cell in solutions)))
            imports = [node for node in imports if words & find_bound_names(node)]
        return ["import numpy", *map(ast.unparse, imports)]

    def build_first_cells(self, setup: str) -> tuple[str, str]:
        """Return the code that the fork server runs: the set-up cell, and the imports."""
        if not self.is_chapter:  # its namespace must hold none of the set-up cell's names
            return f"exec({setup!r}, _neurona := {{}})", ""
        imports = (cell["source"] for cell in self.cells if cell["id"] == IMPORTS)
        return setup, transform_cell(next(imports, ""))

    def load_tests(
        self,
        chapter: Chapter,
        compiled: CompiledTests,
        sources: dict[str, str],
        points: dict[str, float],
    ) -> None:
        """`sources` and `points` are the gradebook's, by grade id."""
        self.points = points
        for cell in self.cells:
            source = strip_embedded_test(sources.get(get_grade_id(cell)) or cell["source"])
            name = get_tested_exercise(cell) if self.is_chapter else ""
            if name in compiled.rubrics:
                self.exercises[name] = _load_exercise(compiled, name)
                source = source.replace(f"check({name})", "")
            elif self.is_chapter and name and f"check({name})" in source:
                raise UserError(
                    f"{self.name} checks {name}, which {chapter.declarations_directory} lacks."
                )
            if get_grade_id(cell) in points and source.strip():
                self.tests[get_grade_id(cell)] = source


def load_assignment_specs(chapter: Chapter) -> list[AssignmentSpec]:
    """Return one for each of the chapter's released notebooks."""
    paths = [
        path for path in list_directory(chapter.get_directory("release")) if path.suffix == ".ipynb"
    ]
    if not paths:
        raise UserError(f"{chapter.name} has no release yet: run `neurona release {chapter.name}`.")
    released = chapter.course.get_directory("release").glob("*/*.ipynb")
    other_paths = [path for path in released if path not in paths]
    specs = [AssignmentSpec(path.stem, read_notebook(path), other_paths) for path in paths]
    for spec in specs:
        for index, cell in enumerate(spec.cells):
            cell.setdefault("id", f"cell-{index}")
    return specs


def _load_exercise(compiled: CompiledTests, name: str) -> ExerciseSpec:
    visible, hidden = map(Rubric.from_fields, decode_value(compiled.rubrics[name]))
    hidden_inputs = json.dumps(encode_value(hidden.inputs))
    return ExerciseSpec(visible, hidden, hidden_inputs, compiled.min_timeouts[name])
