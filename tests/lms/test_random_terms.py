"""Random terms, run through the commands and compared with an independent model.

Only the sandbox is replaced: an answer passes if it starts with `q<n> = 1`.
"""

import math
import os
import re
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from unittest.mock import MagicMock, Mock, patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from autograder.course.layout import Course
from autograder.grading import grader, scoring, submission
from autograder.grading.batch import BatchGrader
from autograder.grading.gradebook import AssignmentGradebook
from autograder.lms import pipeline, placement
from autograder.lms.attempts import AttemptStore
from classroom import CHAPTER, make_course, run_neurona
from lms_files import read_exported_csv, write_term_file
from terms import (
    NAMES,
    POLICY,
    SUBMITTED,
    add_assignment,
    answer_assignment,
    build_row,
    format_day,
    grade_download,
    read_moodle_rows,
)

EXAMPLE_COUNT = int(os.environ.get("NEURONA_TEST_TERMS", 12))
WEIGHTS, DUE_DAY = {"one": 1, "two": 2}, 3
# A file is its two answers, worth 3 and 2 points.
FILES = [("1", "1"), ("1", "0"), ("0", "1"), ("0 * 2", "1"), "pdf"]
INTERRUPTIONS = [
    (AttemptStore, "save"),
    (placement, "fill_directory"),
    (BatchGrader, "grade_students"),
    (AssignmentGradebook, "record_results"),
    (pipeline, "write_feedback"),
]
students, chapters = st.sampled_from(list(NAMES)[:3]), st.sampled_from(list(WEIGHTS))


class Model:
    """The inputs that Neurona has received so far. Keys are (chapter, student)."""

    def __init__(self):
        self.attempts = defaultdict(list)  # of (file, day)
        self.marks, self.typed_grades, self.lms_extensions, self.extensions = {}, {}, {}, {}
        self.excused, self.uses_best, self.drop_count = set(), False, 0

    def score_file(self, key, file):
        first_day = min(day for other, day in self.attempts[key] if other == file)
        due_day = self.extensions.get(key) or self.lms_extensions.get(key, DUE_DAY)
        points = self.marks.get((key, file[0]), 3 * (file[0] == "1")) + 2 * (file[1] == "1")
        return max(0, Fraction(points, 5) - Fraction(max(0, first_day - due_day), 10))

    def select_file(self, key):
        files = [file for file, _ in reversed(self.attempts[key]) if file != "pdf"]
        if self.uses_best and files:
            return max(files, key=lambda file: self.score_file(key, file))
        return next(iter(files), None)

    def compute_fraction(self, key):
        file = self.select_file(key)
        return self.typed_grades.get(key, file and self.score_file(key, file))

    def compute_upload(self, key):
        is_withheld = key in self.excused or key in self.typed_grades
        return "" if is_withheld else format_grade(self.compute_fraction(key))

    def compute_total(self, student):
        started = {chapter for (chapter, _), attempts in self.attempts.items() if attempts}
        keys = [(c, student) for c in started if (c, student) not in self.excused]
        if not keys or any(self.attempts[k] and self.compute_fraction(k) is None for k in keys):
            return ""
        ranked = sorted((self.compute_fraction(key) or 0, -WEIGHTS[key[0]]) for key in keys)
        kept = ranked[min(self.drop_count, len(ranked) - 1) :]
        return format_grade(Fraction(sum(f * w for f, w in kept)) / sum(w for _, w in kept))


def format_grade(fraction):
    return "" if fraction is None else str(math.floor(20 * fraction + Fraction(1, 2)))


class TermStateMachine(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.directory = tempfile.TemporaryDirectory()
        self.course = Course.find_root(shutil.copytree(template, Path(self.directory.name, "c")))
        self.model, self.day, self.same_students = Model(), 1, []
        # Moodle's own state.
        self.emails = {student: f"{student}@example.edu" for student in ("ana", "beto")}
        self.files, self.extensions, self.grades, self.typed = {}, {}, {}, set()

    def teardown(self):
        self.directory.cleanup()

    @initialize(uses_best=st.booleans())
    def start_term(self, uses_best):
        self.model.uses_best = uses_best
        self.write_policy()
        self.submit_and_grade("one", "ana", FILES[1], 0, None)

    def write_policy(self):
        model = self.model
        lines = [
            POLICY,
            f"drop_lowest = {model.drop_count}",
            f"same_student = {self.same_students}",
        ]
        lines.append(f'attempt = "{"best" if model.uses_best else "latest"}"')
        for chapter, weight in WEIGHTS.items():
            lines += [f"[chapters.{chapter}]", f"weight = {weight}", f"due = 2027-03-{DUE_DAY:02}"]
            lines.append(
                f"excused = {[f'{s}@example.edu' for c, s in model.excused if c == chapter]}"
            )
            lines += [
                f'extensions."{s}@example.edu" = 2027-03-{day:02}'
                for (c, s), day in model.extensions.items()
                if c == chapter
            ]
        write_term_file(self.course, "\n".join(lines))

    @rule(chapter=chapters, student=students, file=st.sampled_from(FILES), days=st.integers(0, 2))
    def submit_file(self, chapter, student, file, days):
        self.emails.setdefault(student, f"{student}@example.edu")  # a late joiner
        self.day = min(30, self.day + days)
        self.files[chapter, student] = file, self.day

    @rule(
        chapter=chapters,
        student=students,
        file=st.sampled_from(FILES),
        days=st.integers(0, 2),
        interruption=st.none() | st.sampled_from(INTERRUPTIONS),
    )
    def submit_and_grade(self, chapter, student, file, days, interruption):
        self.submit_file(chapter, student, file, days)
        self.grade_chapter(chapter, interruption)

    def grade_chapter(self, chapter, interruption=None):
        model, files, rows = self.model, {}, []
        keys = [(chapter, student) for student in self.emails]
        uploads_before = {key[1]: model.compute_upload(key) for key in keys}
        was_graded = any(model.attempts[key] for key in keys)
        for key in keys:
            file, day = self.files.get(key, (None, None))
            row = build_row(key[1], day, **{"Dirección de correo": self.emails[key[1]]})
            row["Calificación"] = self.grades.get(key, "")
            if key in self.extensions and day:
                row["Estado"] = (
                    f"{SUBMITTED} - Plazo ampliado hasta: {format_day(self.extensions[key])}"
                )
                model.lms_extensions[key] = self.extensions[key]
            if key in self.typed:
                model.typed_grades[key] = Fraction(self.grades[key].replace(",", ".")) / 20
            if file:
                answers = {f"q{n}": f"q{n} = {value}" for n, value in enumerate(file, 1)}
                files[key[1]] = (
                    b"%PDF" if file == "pdf" else answer_assignment(self.course, chapter, **answers)
                )
                model.attempts[key].append((file, day))
            rows.append(row)
        if interruption:
            with patch.object(*interruption, Mock(side_effect=KeyboardInterrupt)):
                grade_download(self.course, files, rows, chapter, expect_failure=None)
            if was_graded and not self.resolve_identities():
                for student, grade in self.export_grades(chapter).items():
                    assert grade in (
                        "",
                        uploads_before[student],
                        model.compute_upload((chapter, student)),
                    )
        grade_download(self.course, files, rows, chapter)
        self.resolve_identities()

    def resolve_identities(self):
        """Add the `same_student` pairs that the export suggests. Return whether it had any."""
        if all(email.startswith(f"{s}@") for s, email in self.emails.items()):
            return False
        output = run_neurona(self.course, "export", expect_failure=None)
        pairs = re.findall(r'same_student = \[\["(.+?)", "(.+?)"\]\]', output)
        self.same_students += map(list, pairs)
        self.write_policy()
        return bool(pairs)

    def export_grades(self, chapter):
        run_neurona(self.course, "export", chapter)
        return {s: row["Calificación"] for s, row in read_moodle_rows(self.course, chapter).items()}

    def list_started_chapters(self):
        return sorted({key[0] for key, attempts in self.model.attempts.items() if attempts})

    def is_known(self, student):
        return student != "caro" or any(self.model.attempts[c, student] for c in WEIGHTS)

    @rule(chapter=chapters, student=students, day=st.integers(4, 9), is_in_moodle=st.booleans())
    def grant_extension(self, chapter, student, day, is_in_moodle):
        if is_in_moodle:
            self.extensions[chapter, student] = day
        elif self.is_known(student):
            self.model.extensions[chapter, student] = day
            self.write_policy()

    @rule(chapter=chapters, student=students, uses_best=st.booleans(), drop_count=st.integers(0, 1))
    def change_policy(self, chapter, student, uses_best, drop_count):
        self.model.uses_best, self.model.drop_count = uses_best, drop_count
        if student == "beto":
            self.model.excused ^= {(chapter, student)}
        self.write_policy()

    @rule()
    def change_email(self):
        self.emails["ana"] = "a.quispe@example.edu"

    @rule(chapter=chapters)
    def type_grade_in_moodle(self, chapter):
        self.grades[chapter, "beto"] = "7,25"
        self.typed.add((chapter, "beto"))

    @rule(chapter=chapters, student=students, points=st.integers(0, 3))
    def override_score(self, chapter, student, points):
        if file := self.model.select_file((chapter, student)):
            run_neurona(self.course, "grade", chapter)
            options = "--points", points, "--reason", "Visto."
            run_neurona(
                self.course, "appeal", chapter, f"{student}@example.edu", "q1-test", *options
            )
            self.model.marks[(chapter, student), file[0]] = points

    @rule(is_repeated=st.booleans())
    def export_everything(self, is_repeated):
        for chapter in self.list_started_chapters():
            expected = {s: self.model.compute_upload((chapter, s)) for s in self.emails}
            assert all(g in ("", expected[s]) for s, g in self.export_grades(chapter).items())
            run_neurona(self.course, "grade", chapter)
            actual = self.export_grades(chapter)
            assert {s: actual.get(s, "") for s in expected} == expected
            uploads = {(chapter, s): f"{grade},00" for s, grade in actual.items() if grade}
            self.grades |= {key: grade for key, grade in uploads.items() if key not in self.typed}
        run_neurona(self.course, "export")
        totals = [
            (row["Nombre"], row["Nota"]) for row in read_exported_csv(self.course, "term.csv", "")
        ]
        listed = {name for name, _ in totals} | {NAMES[s] for s in self.emails if self.is_known(s)}
        assert totals == [(n, self.model.compute_total(s)) for s, n in NAMES.items() if n in listed]
        if is_repeated:
            self.repeat_commands(chapter)

    def repeat_commands(self, chapter):
        self.grade_chapter(chapter)
        commands = [
            ("grade", chapter, "../d.zip", "--roster", "../w.csv"),
            ("export", chapter),
            ("export",),
        ]
        snapshots = []
        for _ in range(2):
            for command in commands:
                run_neurona(self.course, *command)
            snapshots.append(self.take_snapshot())
        assert snapshots[0] == snapshots[1]

    def take_snapshot(self):
        paths = (path for path in self.course.root.rglob("*") if path.is_file())
        snapshot = {path: path.read_bytes() for path in paths if path.name != "gradebook.db"}
        with closing(sqlite3.connect(self.course.root / "gradebook.db")) as database:
            return snapshot, sorted(database.iterdump())


def execute_notebook(notebook, spec, workspace):
    """Return each test cell's outcome, without running anything."""
    sources = [cell.source for cell in notebook.cells]
    return MagicMock(
        cells={
            cell: Mock(skipped=[], errors=[], number=None, is_finished=answer.endswith("= 1"))
            for cell, answer in zip(notebook.cells[1:], sources, strict=False)
        }
    )


def test_every_exported_grade_matches_the_model(tmp_path, monkeypatch):
    course = make_course(tmp_path / "template", language="es")
    for name in WEIGHTS:
        add_assignment(course, name)
    for directory in ("exercises", f"release/{CHAPTER}"):  # its source keeps the language
        shutil.rmtree(course.root / directory)
    monkeypatch.setattr(grader, "Sandbox", MagicMock())
    monkeypatch.setattr(grader.Grader, "verify_confinement", lambda *_, **__: "")
    monkeypatch.setattr(submission, "execute_notebook", execute_notebook)
    monkeypatch.setattr(submission, "render_autograded_notebook", lambda *_: "{}")
    monkeypatch.setattr(scoring.HoldFinder, "__init__", lambda *_: None)
    monkeypatch.setattr(scoring.HoldFinder, "find_test_hold", lambda *_, **__: None)
    options = settings(max_examples=EXAMPLE_COUNT, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(lambda: TermStateMachine(course.root), settings=options)
