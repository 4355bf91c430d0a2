"""End-to-end grading, from each LMS's download to its upload files."""

import pytest

from autograder.lms.pipeline import collect_chapter
from autograder.support import parallel
from classroom import (
    CHAPTER,
    MAX_POINTS,
    Submission,
    make_course,
    read_feedback,
    read_totals,
    run_neurona,
)
from lms_files import (
    MOODLE_HEADER,
    build_notebook,
    build_worksheet,
    build_zip,
    format_moodle_path,
    list_feedback_files,
    map_columns,
    read_exported_csv,
    write_input_file,
    write_term_file,
)

SUBMISSION_TIME = "lunes, 15 de marzo de 2027, 18:00"


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course", language="es")


def test_moodle_download_is_graded_and_exported(course):
    download = {
        format_moodle_path("Ana Muñoz", 11): build_notebook(course),
        "Ana Muñoz_12_assignsubmission_file_/Copia de n.ipynb": build_notebook(
            course, wrong_count=2
        ),
        "=Luis()_13_assignsubmission_file_tarea.zip": build_zip(
            {"a/t.ipynb": build_notebook(course, wrong_count=8)}
        ),
        "Eva Paz_14_assignsubmission_onlinetext/onlinetext.html": "<p>https://example.edu</p>",
        "Eva Paz_14_assignsubmission_file/tarea.pdf": "%PDF",
    }
    sheet = build_worksheet(
        (11, "Ana Muñoz", "ana1@example.edu", SUBMISSION_TIME),
        (12, "Ana Muñoz", "ana2@example.edu", SUBMISSION_TIME),
        (13, "=Luis()", "luis@example.edu", SUBMISSION_TIME),
        (14, "Eva Paz", "eva@example.edu", SUBMISSION_TIME),
        (15, "Noé Ruiz", "noe@example.edu", "-"),
    )
    output = run_neurona(
        course,
        "grade",
        "gradient",
        write_input_file(course, "d.zip", download),
        "--roster",
        write_input_file(course, "w.csv", sheet),
    )
    assert "Please ask for these again" in output
    run_neurona(course, "export", "3")

    upload = read_exported_csv(course, "moodle.csv")
    assert list(upload[0]) == MOODLE_HEADER
    assert [row["Calificación"] for row in upload] == ["20", "17", "0", ""]
    assert "no el cuaderno" in upload[3]["Comentarios de retroalimentación"]
    grades = read_exported_csv(course, "grades.csv")
    assert map_columns(grades, "Nombre", "Estado") == {
        "Ana Muñoz": "calificado",
        "'=Luis()": "calificado",
        "Eva Paz": "no se pudo leer",
        "Noé Ruiz": "no entregó",
    }
    assert f"Ana Muñoz_12_assignsubmission_file_{CHAPTER}.html" in list_feedback_files(course)
    assert len(list_feedback_files(course)) == 4
    statuses = map_columns(read_exported_csv(course, "files.csv"), "Archivo", "Estado")
    assert sorted(statuses.values()) == ["calificado"] * 3 + ["sin calificar"] * 2
    assert [row["Estudiante"] for row in read_exported_csv(course, "resubmit.csv")] == [
        "eva@example.edu"
    ]


def test_upload_is_scaled_to_the_worksheet_maximum(course):
    download = write_input_file(
        course, "d.zip", {format_moodle_path("Ana", 1): build_notebook(course, wrong_count=1)}
    )
    sheet = write_input_file(
        course,
        "w.csv",
        build_worksheet((1, "Ana", "ana@example.edu", SUBMISSION_TIME), max_grade="5,00"),
    )
    run_neurona(course, "grade", "3", download, "--roster", sheet)
    run_neurona(course, "export", "3")
    assert read_exported_csv(course, "moodle.csv")[0]["Calificación"] == "4,62"
    assert read_exported_csv(course, "grades.csv")[0]["Nota"] == "18"


@pytest.mark.parametrize(
    "transform_row",
    [list, reversed, lambda row: [f"{c}.0" if c.isdigit() else c for c in row]],
    ids=["as downloaded", "columns moved", "ids as decimals"],
)
def test_canvas_download_is_graded_and_exported(course, transform_row):
    download = {
        "muñozana_101_9001_03-gradient.ipynb": build_notebook(course),
        "muñozana_101_9005_03-gradient-1.ipynb": build_notebook(course, wrong_count=1),
        "muñozana_LATE_102_9002_mi_tarea_2.ipynb": build_notebook(course, wrong_count=2),
        "pazeva_103_text.html": "<p>hola</p>",
        "ruiznoe_104_9004_n.ipynb": build_notebook(course),
    }
    gradebook = [
        ["Student", "ID", "SIS Login ID", "Section", "Gradiente (7)", "Examen (8)", "Final Score"],
        ["    Points Possible", "", "", "", "100.00", "10.00", "(read only)"],
        ["Muñoz, Ana", "101", "ana1@example.edu", "A", "", "9.00", "90"],
        ["Muñoz, Ana", "102", "ana2@example.edu", "A", "", "", ""],
        ["Paz, Eva", "103", "eva@example.edu", "A", "", "", ""],
        ["Ruiz, Noé", "104", "noe@example.edu", "B", "EX", "", ""],
    ]
    run_neurona(
        course,
        "grade",
        "3",
        write_input_file(course, "d.zip", download),
        "--roster",
        write_input_file(course, "g.csv", [list(transform_row(row)) for row in gradebook]),
    )
    assert "late in Canvas" in run_neurona(course, "export", "3")
    upload = read_exported_csv(course, "canvas.csv")
    assert list(upload[0]) == gradebook[0][:5]
    assert map_columns(upload, "ID", "Gradiente (7)") == {
        "": "100.00",
        "101": "92.31",
        "102": "84.62",
    }
    assert "muñozana_LATE_102_9002_feedback.ipynb" in list_feedback_files(course)
    assert "--column" in run_neurona(
        course, "export", "3", "--column", "Tarea", expect_failure=True
    )
    run_neurona(course, "export", "3", "--column", "examen")
    assert map_columns(read_exported_csv(course, "canvas.csv"), "ID", "Examen (8)")["102"] == "8.46"


def test_blackboard_download_is_graded_and_exported(course):
    def format_attempt_name(user, timestamp, file):
        return f"Tarea_3_{user}_intento_2027-03-{timestamp}{file}"

    download = {
        format_attempt_name("a_munoz", "16-09-00-00", "_n.ipynb"): build_notebook(
            course, wrong_count=1
        ),
        format_attempt_name("a_munoz", "14-09-00-00", "_n.ipynb"): build_notebook(course),
        format_attempt_name("a_munoz", "14-09-00-00", ".txt"): "Nombre: Ana",
        format_attempt_name("epaz", "14-10-00-00", "_n.ipynb"): build_notebook(course),
        format_attempt_name("epaz", "15-10-00-00", "_n.pdf"): "%PDF",
    }
    roster = [
        ["Apellidos", "Nombre", "Usuario"],
        ["Muñoz", "Ana", "a_munoz"],
        ["Paz", "Eva", "EPaz"],
    ]
    write_term_file(course, "scale = 13\nlate_percent_per_day = 50\n[chapters.3]\ndue = 2027-03-15")
    run_neurona(
        course,
        "grade",
        "3",
        write_input_file(course, "d.zip", download),
        "--roster",
        write_input_file(course, "r.csv", roster),
    )
    run_neurona(course, "export", "3")
    assert read_totals(course) == {"a_munoz": MAX_POINTS - 1, "epaz": MAX_POINTS}
    assert map_columns(read_exported_csv(course, "grades.csv"), "Nombre", "Nota") == {
        "Ana Muñoz": "6",
        "Eva Paz": "13",
    }
    assert len(list((course.root / "lms" / CHAPTER / "attempts").iterdir())) == 4
    assert [row["Estudiante"] for row in read_exported_csv(course, "resubmit.csv")] == ["epaz"]
    assert list_feedback_files(course) == [f"a_munoz/{CHAPTER}.html", f"epaz/{CHAPTER}.html"]


def test_plain_directory_is_attributed_by_identity_cell_only_when_unambiguous(course):
    files = {
        "a.ipynb": build_notebook(course, name="Ana Muñoz", email=" ANA@example.edu"),
        "a-borrador.ipynb": build_notebook(
            course, wrong_count=0, name="Ana", email="ana@example.edu"
        )[:900],
        "sin extensión": build_notebook(
            course, wrong_count=1, name="paz, eva", email="eva@elsewhere.example"
        ),
        "copiado.ipynb": build_notebook(course, name="Noé Ruiz", email="ana@example.edu"),
        "luis.ipynb": build_notebook(course, name="Luis Soto"),
        "Untitled0.ipynb": build_notebook(course, wrong_count=2),
    }
    for name, content in files.items():
        directory = write_input_file(course, f"correo/{name}", content).parent
    students = [
        "Ana Muñoz,ana",
        "Eva Paz,eva",
        "Noé Ruiz,noe",
        "Luis Soto,luis1",
        "Luis Soto,luis2",
    ]
    roster = [["Nombre", "Correo"], *(f"{row}@example.edu".split(",") for row in students)]
    output = run_neurona(
        course, "grade", "3", directory, "--roster", write_input_file(course, "r.csv", roster)
    )
    assert read_totals(course) == {"ana@example.edu": MAX_POINTS, "eva@example.edu": MAX_POINTS - 1}
    for expected_warning in (
        "with the e-mail of Ana Muñoz",
        "More than one student could be Luis Soto",
        "no name or e-mail",
    ):
        assert expected_warning in output
    assert {row["Archivo"] for row in read_exported_csv(course, "files.csv")} == set(files)

    for owner in ("luis1@example.edu", "Noé Ruiz"):  # the second setting corrects the first
        write_term_file(course, f'[chapters.3.senders]\n"Untitled0.ipynb" = "{owner}"')
        run_neurona(course, "grade", "3")
    assert read_totals(course) == {
        "ana@example.edu": MAX_POINTS,
        "eva@example.edu": MAX_POINTS - 1,
        "noe@example.edu": MAX_POINTS - 2,
    }


def test_worksheet_added_after_grading_keeps_student_identities(course):
    copied_identity = {"name": "Ana Muñoz", "email": "ana1@example.edu"}
    download = {
        format_moodle_path("Ana Muñoz", n): build_notebook(
            course, wrong_count=n - 1, **copied_identity
        )
        for n in (1, 2)
    }
    run_neurona(course, "grade", "3", write_input_file(course, "d.zip", download))
    assert read_totals(course) == {"ana-munoz-1": MAX_POINTS, "ana-munoz-2": MAX_POINTS - 1}
    sheet = build_worksheet(
        *((n, "Ana Muñoz", f"ana{3 - n}@example.edu", SUBMISSION_TIME) for n in (1, 2))
    )
    run_neurona(course, "grade", "3", "--roster", write_input_file(course, "w.csv", sheet))
    run_neurona(course, "export", "3")
    grades = map_columns(read_exported_csv(course, "grades.csv"), "Correo", "Nota")
    assert grades == {"ana2@example.edu": "20", "ana1@example.edu": "18"}


def test_manually_edited_file_is_kept_until_a_new_attempt_and_then_archived(course):
    first_download = write_input_file(
        course, "1.zip", {format_moodle_path("Ana", 1): build_notebook(course, wrong_count=3)}
    )
    run_neurona(course, "grade", "3", first_download)
    edited_path = course.find_chapter(CHAPTER).get_directory("submitted", "ana-1") / "n.ipynb"
    edited_path.write_bytes(build_notebook(course))
    run_neurona(course, "grade", "3", first_download)
    assert read_totals(course) == {"ana-1": MAX_POINTS}
    run_neurona(
        course,
        "grade",
        "3",
        write_input_file(
            course, "2.zip", {format_moodle_path("Ana", 1): build_notebook(course, wrong_count=1)}
        ),
    )
    run_neurona(course, "grade", "3", first_download)
    assert read_totals(course) == {"ana-1": MAX_POINTS - 1}
    assert [p.read_bytes() for p in course.root.glob("lms/*/replaced/*/n.ipynb")] == [
        build_notebook(course)
    ]


def test_appeal_shows_the_hidden_case_and_override_keeps_its_reason(course):
    submission = Submission(course)
    submission.prepend_to_answer(
        "if len(w) == 5 and w[0] not in SEEN: return w", submission["take_gradient_step"]
    )
    visible_inputs = [
        case.arguments[0][0]
        for case in course.find_chapter("3").visible["take_gradient_step"].cases
    ]
    submission.insert_cell(f"SEEN = {list(map(float, visible_inputs))}").submit("ana")
    run_neurona(course, "grade", "3")
    output = run_neurona(course, "appeal", "3", "ana")
    for expected_text in (
        "submitted/ana",
        "On a hidden case",
        "learning_rate = 0.03",
        "Tu resultado",
        "Esperado",
    ):
        assert expected_text in output
    assert "learning_rate = 0.03" not in read_feedback(course, "ana")
    assert "--reason" in run_neurona(
        course, "appeal", "3", "ana", "take_gradient_step", "--points", 1, expect_failure=True
    )
    assert "from 0 to 1" in run_neurona(
        course,
        "appeal",
        "3",
        "ana",
        "take_gradient_step",
        "--points",
        2,
        "--reason",
        "x",
        expect_failure=True,
    )
    run_neurona(
        course, "appeal", "3", "ana", "take_gradient_step", "--points", 0.5, "--reason", "Casi."
    )
    run_neurona(course, "grade", "3", "--force")
    assert read_totals(course) == {"ana": MAX_POINTS - 0.5} and "Casi." in read_feedback(
        course, "ana"
    )


def test_report_counts_passes_and_the_most_common_mistake(course):
    for student in ("a", "b", "c"):
        Submission(course).prepend_to_answer("return (f(x + h) - f(x - h)) / h  # <b>").submit(
            student
        )
    Submission(course).submit("d")
    run_neurona(course, "grade", "3")
    run_neurona(course, "report", "3")
    page = (course.find_chapter("3").export_directory / "report.html").read_text("utf-8")
    assert "<td>25%</td><td>1</td><td>3</td><td>0</td>" in page
    assert "3 estudiantes" in page and "la derivada sale al doble" in page
    assert "<b>" not in page and "://" not in page


def test_parallel_collection_matches_serial_collection(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel.os, "cpu_count", lambda: 2)
    indexes = []
    for items_per_process in (1, 100):
        monkeypatch.setattr(parallel, "MIN_ITEMS_PER_PROCESS", items_per_process)
        course = make_course(tmp_path / str(items_per_process))
        download = {
            format_moodle_path("Ana", n): build_notebook(course, wrong_count=n) for n in range(1, 4)
        }
        download[format_moodle_path("Eva", 4, "n.pdf")] = "%PDF"
        store = collect_chapter(
            course.find_chapter(CHAPTER), write_input_file(course, "d.zip", download), None
        ).attempts
        assert [attempt.is_readable for attempt in store.attempts] == [True, True, True, False]
        indexes.append([vars(attempt) | {"downloaded_at": 0} for attempt in store.attempts])
    assert indexes[0] == indexes[1]
