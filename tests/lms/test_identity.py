"""Student identity: changed e-mails, groups, sections and test accounts."""

import json

import pytest

from classroom import CHAPTER, read_totals, run_neurona
from lms_files import (
    build_notebook,
    format_moodle_path,
    map_columns,
    read_exported_csv,
    write_input_file,
)
from terms import (
    NAMES,
    add_assignment,
    answer_assignment,
    build_row,
    export_moodle_grades,
    export_term_grades,
    export_term_rows,
    grade_download,
    read_feedback_zip,
    set_policy,
)

NEW_EMAIL = {"Dirección de correo": "a.quispe@example.edu"}
GRADEBOOK = [
    ["Student", "ID", "SIS Login ID", "Section", "Gradient (7)"],
    ["    Points Possible", "", "", "", "20.00"],
    *(
        [", ".join(name.split()[::-1]), 101 + index, f"{student}@example.edu", "A", ""]
        for index, (student, name) in enumerate(NAMES.items())
    ),
]


def grade_canvas(course, files, gradebook=GRADEBOOK):
    download, roster = (
        write_input_file(course, "d.zip", files),
        write_input_file(course, "g.csv", gradebook),
    )
    return run_neurona(course, "grade", "3", download, "--roster", roster)


def export_canvas_grades(course, name="canvas.csv"):
    run_neurona(course, "export", "3")
    return {row["ID"]: row["Gradient (7)"] for row in read_exported_csv(course, name) if row["ID"]}


@pytest.fixture
def course_with_changed_email(course):
    add_assignment(course, "quiz")
    solved = answer_assignment(course, "quiz", q1="q1 = 1", q2="q2 = 1")
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana")])
    grade_download(course, {"ana": solved}, [build_row("ana", **NEW_EMAIL)], "quiz")
    return course


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("same_student", ["20"]), ("different_students", ["10", "10"])],
)
def test_possible_duplicates_have_no_term_grade_until_resolved_in_term_toml(
    course_with_changed_email, setting, expected
):
    course, line = (
        course_with_changed_email,
        f'{setting} = [["a.quispe@example.edu", "ana@example.edu"]]',
    )
    assert line in run_neurona(course, "export")
    assert export_term_grades(course) == {"a.quispe": "", "ana": ""}
    with (course.root / "term.toml").open("a") as file:  # appended, so it is in a chapter's table
        file.write(line)
    assert list(export_term_grades(course).values()) == expected
    assert export_moodle_grades(course) == export_moodle_grades(course, "quiz") == {"ana": "20"}


def test_email_changed_within_an_assignment_is_another_identifier_of_the_student(course):
    grade_download(course, {"ana": build_notebook(course)}, [build_row("ana", 17)])
    grade_download(course, {}, [build_row("ana", 17, **NEW_EMAIL)])
    for email in ("ana@example.edu", "a.quispe@example.edu"):
        set_policy(course, chapter=f'due = 2027-03-15\nextensions = {{ "{email}" = 2027-03-18 }}')
        assert map_columns(export_term_rows(course).values(), "Correo", "Nota") == {
            "a.quispe@example.edu": "20"
        }


def test_roster_merges_records_created_without_one(course):
    add_assignment(course, "quiz")
    grade_download(course, {"ana": build_notebook(course)})
    grade_download(
        course,
        {format_moodle_path("Ana Quispe", 7): answer_assignment(course, "quiz")},
        chapter="quiz",
    )
    assert set(export_term_grades(course).values()) == {""}
    grade_download(course, {}, [{"Name": "Ana", "Surname": "Quispe", "Email": "ana@example.edu"}])
    assert export_term_grades(course) == {"ana": "10"}


def test_rosters_with_row_numbers_as_ids_do_not_merge_students(course):
    for student in ("ana", "beto"):
        row = {"ID": "1", "Name": NAMES[student], "Email": f"{student}@example.edu"}
        grade_download(course, {student: build_notebook(course)}, [row])
    assert export_term_grades(course) == {"ana": "20", "beto": "20"}


@pytest.mark.parametrize("is_worksheet_late", [False, True])
def test_moodle_group_members_share_the_grade_and_the_feedback(course, is_worksheet_late):
    rows = [build_row(name, Grupo=f"Grupo {index // 2 + 1}") for index, name in enumerate(NAMES)]
    files = {  # each group's id is also that of a member of the other
        format_moodle_path("Grupo 1", 43): build_notebook(course),
        format_moodle_path("Grupo 2", 41): build_notebook(course, wrong_count=2),
    }
    if is_worksheet_late:
        grade_download(course, files)
    grade_download(course, {} if is_worksheet_late else files, rows)
    expected = {"ana": "20", "beto": "20", "caro": "17", "dani": "17"}
    assert export_moodle_grades(course) == export_term_grades(course) == expected
    page = read_feedback_zip(course)[f"Grupo 2_41_assignsubmission_file_{CHAPTER}.html"].decode()
    assert "Caro Huamán, Dani Flores" in page and "17 / 20" in page
    assert (
        len(read_feedback_zip(course)) == 2
        and len(list(course.root.glob("feedback/*/*/*.html"))) == 4
    )


def test_manual_mark_on_one_member_applies_to_the_group(course):
    rows = [build_row(student, Grupo="Equipo") for student in ("ana", "beto")]
    grade_download(
        course, {format_moodle_path("Equipo", 1): build_notebook(course, wrong_count=1)}, rows
    )
    run_neurona(
        course, "appeal", "3", "Ana Quispe", "derivative", "--points", 1, "--reason", "Vale."
    )
    assert export_moodle_grades(course) == {"ana": "20", "beto": "20"}


def test_groups_of_one_name_in_two_sections_keep_their_own_grades(course):
    for group_id, students in enumerate((("ana", "beto"), ("caro", "dani"))):
        files = {
            format_moodle_path("Grupo 1", group_id + 1): build_notebook(
                course, wrong_count=2 * group_id
            )
        }
        grade_download(course, files, [build_row(student, Grupo="Grupo 1") for student in students])
    assert export_moodle_grades(course) == {"ana": "20", "beto": "20", "caro": "17", "dani": "17"}


@pytest.mark.parametrize("source", ["term.toml", "roster"])
def test_canvas_group_is_graded_once_its_members_are_known(course, source):
    assert "team_1 may be a group" in grade_canvas(
        course, {"team_1_102_900_n.ipynb": build_notebook(course)}
    )
    assert export_term_grades(course) == {"ana": "", "beto": "20", "caro": "", "dani": ""}
    if source == "roster":
        rows = [
            {"name": NAMES[s], "canvas_user_id": 101 + i, "group_name": "Team_1"}
            for i, s in enumerate(("ana", "beto"))
        ]
        grade_download(course, {}, rows)
    else:
        set_policy(course, 'groups = { "Team_1" = ["Ana Quispe", "beto@example.edu"] }')
        run_neurona(course, "grade", "3")
    assert export_canvas_grades(course) == {"101": "20", "102": "20"}
    assert export_term_grades(course) == {"ana": "20", "beto": "20", "caro": "0", "dani": "0"}
    ((name, content),) = read_feedback_zip(course).items()
    assert name == "team_1_102_900_feedback.ipynb"
    assert "Ana Quispe, Beto Rojas" in json.loads(content)["cells"][0]["source"]


def test_each_moodle_section_gets_its_own_files_even_if_their_ids_collide(course):
    for student in ("ana", "beto"):
        row = build_row(student, Identificador="Participante1")
        grade_download(
            course, {format_moodle_path(NAMES[student], 1): build_notebook(course)}, [row]
        )
    assert "moodle-2.csv: the section of Beto Rojas" in run_neurona(course, "export", "3")
    for suffix, student in (("", "ana"), ("-2", "beto")):
        rows = read_exported_csv(course, f"moodle{suffix}.csv")
        assert map_columns(rows, "Nombre completo", "Calificación") == {NAMES[student]: "20"}
        (name,) = read_feedback_zip(course, f"feedback{suffix}.zip")
        assert name.startswith(NAMES[student])


def test_each_canvas_course_gets_its_own_files(course):
    grade_canvas(course, {"quispeana_101_9_n.ipynb": build_notebook(course)}, GRADEBOOK[:3])
    other = [[*GRADEBOOK[0][:4], "Gradient (8)"], GRADEBOOK[1], GRADEBOOK[3]]
    grade_canvas(course, {"rojasbeto_102_10_n.ipynb": build_notebook(course)}, other)
    assert export_canvas_grades(course) == {"101": "20"}
    assert map_columns(read_exported_csv(course, "canvas-2.csv"), "ID", "Gradient (8)") == {
        "": "20.00",
        "102": "20",
    }


@pytest.mark.parametrize(
    ("name", "slug", "login"),
    [("Student, Test", "studenttest", ""), ("Teste, Aluno", "testealuno", "ab12" * 10)],
)
def test_canvas_test_student_is_ignored(course, name, slug, login):
    files = {
        "quispeana_101_9_n.ipynb": build_notebook(course),
        f"{slug}_999_8_n.ipynb": build_notebook(course),
    }
    grade_canvas(course, files, [*GRADEBOOK[:4], [name, 999, login, "A", ""]])
    assert export_term_grades(course) == {"ana": "20", "beto": "0"}
    assert list(read_totals(course)) == ["ana@example.edu"]


def test_d2l_directories_give_the_student_and_the_time(course):
    files = {
        "501-77 - Ana Quispe - Mar 14, 2027 926 PM/n.ipynb": build_notebook(course, wrong_count=2),
        "501-77 - Ana Quispe - Mar 16, 2027 1205 AM/n.ipynb": build_notebook(course),
        "index.html": "<table></table>",
    }
    output = grade_download(course, files, [{"Name": "Ana Quispe", "Email": "ana@example.edu"}])
    assert export_term_grades(course) == {"ana": "18"} and "again" not in output


def test_unattributed_file_withholds_zeros_until_it_is_dismissed(course):
    files = {
        "a.ipynb": build_notebook(course, email="ana@example.edu"),
        "x.ipynb": build_notebook(course),
    }
    grade_download(course, files, [{"Email": f"{s}@example.edu"} for s in ("ana", "beto")])
    assert export_term_grades(course) == {"ana": "20", "beto": ""}
    set_policy(course, chapter='senders = { "x.ipynb" = "" }')
    run_neurona(course, "grade", "3")
    assert export_term_grades(course) == {"ana": "20", "beto": "0"}
