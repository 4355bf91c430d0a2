"""Replacements for two of the preprocessors that nbgrader releases a notebook with."""

from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader import api
from nbgrader.preprocessors import ClearSolutions, SaveCells
from traitlets import Unicode

from autograder.course.cells import TEXT_STUBS

CHAPTER_STUB = "# Tu código aquí · Your code here\nraise NotImplementedError()"


class ClearChapterSolutions(ClearSolutions):
    """Use a bilingual code stub in a chapter, and a text stub in the course's language."""

    code_stub: Any
    text_stub: Any
    course_language = Unicode("en").tag(config=True)

    def preprocess(self, nb: Any, resources: Any) -> Any:
        course_stubs, configured = (self.code_stub, self.text_stub), self.config.ClearSolutions
        if "neurona" in nb.metadata and "code_stub" not in configured:
            self.code_stub = {"python": CHAPTER_STUB}
        if "text_stub" not in configured:
            language = nb.metadata.get("neurona", {}).get("language") or self.course_language
            self.text_stub = TEXT_STUBS.get(language, self.text_stub)
        try:
            return super().preprocess(nb, resources)
        finally:
            self.code_stub, self.text_stub = course_stubs


class AmendCells(SaveCells):
    """Allow adding or removing a graded cell after grading, which `SaveCells` rejects."""

    def _create_notebook(self, nb: Any) -> None:
        try:
            notebook = self.gradebook.find_notebook(self.notebook_id, self.assignment_id)
        except api.MissingEntry:
            notebook = None
        if notebook and notebook.submissions:
            for kind in ("grade", "solution", "task", "source"):
                self._synchronize_cells(notebook, kind)
            self.gradebook.db.commit()
        super()._create_notebook(nb)

    def _synchronize_cells(self, notebook: api.Notebook, kind: str) -> None:
        db, new_cells = self.gradebook.db, getattr(self, f"new_{kind}_cells")
        stored_cells = {cell.name: cell for cell in getattr(notebook, f"{kind}_cells")}
        for name in stored_cells.keys() - new_cells.keys():
            for model, column in ((api.Grade, "manual_score"), (api.Comment, "manual_comment")):
                rows = db.query(model).filter_by(cell_id=stored_cells[name].id)
                if rows.filter(getattr(model, column).is_not(None)).count():
                    db.rollback()
                    raise ValueError(f"{name} has manual marks: void it rather than remove it.")
                rows.delete()
            db.delete(stored_cells[name])
        for name in new_cells.keys() - stored_cells.keys():
            model = getattr(api, f"{kind.title()}Cell")
            cell = model(id=api.new_uuid(), name=name, notebook=notebook, **new_cells[name])
            db.add(cell)
            for submission in notebook.submissions:
                if kind in ("grade", "task"):
                    db.add(api.Grade(cell_id=cell.id, notebook_id=submission.id))
                if kind in ("solution", "task"):
                    db.add(api.Comment(cell_id=cell.id, notebook_id=submission.id))


class AmendingExporter(NotebookExporter):
    """An exporter that uses the two preprocessors above in place of nbgrader's."""

    def register_preprocessor(self, preprocessor: Any, enabled: bool = False) -> Any:
        replacements = {SaveCells: AmendCells, ClearSolutions: ClearChapterSolutions}
        return super().register_preprocessor(replacements.get(preprocessor, preprocessor), enabled)
