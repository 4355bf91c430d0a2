"""Refuse to grade with points or tests that the instructor has since edited."""

from autograder.course.cells import (
    get_grade_id,
    get_nbgrader_metadata,
    is_test,
    read_notebook,
    strip_embedded_test,
)
from autograder.course.layout import Chapter
from autograder.support.errors import UserError


def require_released(
    chapter: Chapter, notebook: str, sources: dict[str, str], points: dict[str, float]
) -> None:
    """Compare the notebook under `source/` with the gradebook's `sources` and `points`."""
    path = chapter.get_directory("source") / f"{notebook}.ipynb"
    if not path.is_file():
        return
    cells = {
        get_grade_id(cell): cell
        for cell in read_notebook(path)["cells"]
        if get_nbgrader_metadata(cell).get("grade") or get_nbgrader_metadata(cell).get("task")
    }
    # A header or a footer adds its own graded cells at release.
    edited = set() if chapter.course.config.get("IncludeHeaderFooter") else points.keys() - cells
    for grade_id, cell in cells.items():
        if get_nbgrader_metadata(cell).get("points") != points.get(grade_id):
            edited.add(grade_id)
        elif is_test(cell) and "AUTOTEST" not in cell["source"] and sources.get(grade_id):
            versions = (strip_embedded_test(text) for text in (cell["source"], sources[grade_id]))
            if len({tuple(text.split()) for text in versions}) > 1:
                edited.add(grade_id)
    if edited:
        raise UserError(
            f"{path.name} was edited after its release ({', '.join(sorted(edited))}), and the "
            f"gradebook has the old points or tests: run `neurona release {chapter.name}` first."
        )
