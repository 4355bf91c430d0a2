"""Parsing of rosters, downloads, dates and term.toml, in their common variants."""

import io
import json
import unicodedata
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from traitlets.config import Config

from autograder.course.layout import Course
from autograder.lms.dates import MONTHS, parse_lms_time
from autograder.lms.download import Unpacker
from autograder.lms.formats import parse_senders, read_sheet
from autograder.lms.formats.base import Assignment
from autograder.lms.grade import count_days_late, round_grade
from autograder.lms.policy import Policy, load_policy
from autograder.lms.spreadsheet import write_csv
from autograder.settings import Limits
from autograder.support.errors import UserError
from classroom import make_course, run_neurona
from lms_files import (
    build_notebook,
    build_worksheet,
    build_zip,
    format_moodle_path,
    write_input_file,
)

COMMA_CSV = (
    'Nombre completo,Dirección de correo\n"Muñoz, Ana",ana@example.edu\nNoé Ruiz,noe@example.edu\n'
)
SEMICOLON_CSV = (
    COMMA_CSV.replace("o,D", "o;D").replace('",', '";').replace("z,n", "z;n").replace('"', "")
)


GERMAN_WORKSHEET = [
    ["ID", "Vollständiger Name", "E-Mail-Adresse", "Status", "Bewertung", "Bestwertung"],
    ["Teilnehmer/in1", "Ana", "a@example.edu", "Zur Bewertung abgegeben", "", "20,00"],
]
PORTUGUESE_WORKSHEET = [
    ["Identificador", "Nome completo", "Email", "Nota", "Última modificação (envio)"],
    ["Participante1", "Ana", "a@example.edu", "", "domingo, 14 mar. 2027, 10:00"],
]


def read_entries(path):
    lms, sheet = read_sheet(path)
    return lms.read_entries(sheet, Assignment("03-gradient"))


def build_workbook():
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["Lista 2027"],
        [],
        ["Apellidos", "Nombres", "E-mail"],
        ["Muñoz", "Ana", "ana@example.edu"],
        ["Ruiz", "Noé", "noe@example.edu"],
    ):
        workbook.active.append(row)
    workbook.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        COMMA_CSV.encode(),
        COMMA_CSV.encode("utf-8-sig"),
        SEMICOLON_CSV.replace("\n", "\r\n").encode("cp1252"),
        SEMICOLON_CSV.replace(";", "\t").encode("utf-16"),
        ("sep=;\n" + SEMICOLON_CSV).encode(),
        COMMA_CSV.replace(
            "Nombre completo,Dirección de correo", " NOMBRE COMPLETO , direccion_de_correo"
        ).encode(),
        ("Curso de redes, 2027\n\n" + COMMA_CSV.replace("\n", "\n,\n\n")).encode(),
        pytest.param(build_workbook(), id="xlsx"),
    ],
)
def test_roster_variants_parse_to_the_same_students(content, tmp_path):
    (tmp_path / "roster").write_bytes(content)
    students = [(e.name, *e.identifiers["email"]) for e in read_entries(tmp_path / "roster")]
    assert students == [("Ana Muñoz", "ana@example.edu"), ("Noé Ruiz", "noe@example.edu")]


@pytest.mark.parametrize("id_text", ["1234", "1234.0", "1234,00", "1,234", "1.234", "1 234.00"])
def test_spreadsheet_formatted_id_is_normalized(id_text, tmp_path):
    (tmp_path / "roster").write_text(f"Student;ID;Section\nPaz, Eva;{id_text};A\n")
    assert [entry.key for entry in read_entries(tmp_path / "roster")] == ["1234"]


def test_roster_with_sections_and_a_total_row_enrols_only_students(tmp_path):
    course = make_course(tmp_path / "course")
    roster = [
        ["Student", "ID", "Section", "Email"],
        ["Ana Paz", "A12", "1", "ana@example.edu"],
        ["Eva Ruiz", "pending", "1", ""],
        ["Total: 2 students", "", "", ""],
    ]
    download = write_input_file(
        course, "d.zip", {format_moodle_path("Ana Paz", 1): build_notebook(course)}
    )
    run_neurona(
        course, "grade", "3", download, "--roster", write_input_file(course, "r.csv", roster)
    )
    stored_roster = json.loads((course.root / "lms" / "roster.json").read_bytes())
    assert [student["name"] for student in stored_roster["students"]] == ["Ana Paz", "Eva Ruiz"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("readers") / "course")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Ana,ana@example.edu\n", "no header that Neurona knows"),
        (b"Name,Email\n", "no students"),
        (b"Name,Email\nMunoz, Ana,ana@example.edu\n", "line 2: it has more cells"),
        (b"Name,Email\nAna,ana at example\n", "not an e-mail"),
        (b"Name,Email\nAna,a@example.edu\nEva,A@example.edu\n", "lines 2 and 3 have the same"),
        (b"Name\nAna Paz\nAna Paz\n", "two students are called"),
        (b'Name,Email\n"Ana,a@example.edu\nEva,e@example.edu\n', "line 2: a quotation mark"),
        (b'Name,Email\n"Ana,a@example.edu\nEva",e@example.edu\n', "line 2: a quotation mark is"),
        (b'Name,Email\nEva,e@example.edu\n"Ana,a@example.edu', "line 3: a quotation mark"),
        (b'Email,Notes\na@example.edu,"x\ne@example.edu,y"\n', "quotation mark is not closed"),
        (GERMAN_WORKSHEET, "in a language that Neurona cannot read (its first column is 'ID')"),
        (PORTUGUESE_WORKSHEET, "is a Moodle worksheet in a language"),
        (b"Student,ID,Section\nAna,1.2E+14,A\n", "shortened an id"),
        (build_zip({"a": "b"}), "not a readable xlsx"),
        (build_worksheet((1, "Ana", "a@example.edu", "03/04/2027 10:00")), "either way round"),
        (build_worksheet((7, "Ana", "a@example.edu", "-")), "different assignments"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_roster_is_rejected_with_its_cause(course, content, cause):
    download = write_input_file(
        course, "d.zip", {format_moodle_path("Ana", 1): build_notebook(course)}
    )
    assert cause in run_neurona(
        course,
        "grade",
        "3",
        download,
        "--roster",
        write_input_file(course, "r", content),
        expect_failure=True,
    )
    assert course.find_chapter("3").list_students() == []


def unpack_download(tmp_path, content, **limits):
    (tmp_path / "d.zip").write_bytes(content)
    (tmp_path / "staging").mkdir()
    return Unpacker(tmp_path / "staging", Limits(**limits)).unpack(tmp_path / "d.zip")


def build_zip_without_utf8_flag(name, encoding):
    placeholder = "x" * len(name.encode(encoding))
    return build_zip({placeholder: "{}"}).replace(placeholder.encode(), name.encode(encoding))


ANA_PATH = format_moodle_path("Ana Muñoz", 12)


@pytest.mark.parametrize(
    "content",
    [
        build_zip(
            {
                f"Tarea 3/{ANA_PATH}": "{}",
                f"__MACOSX/Tarea 3/._{ANA_PATH}": "",
                "Tarea 3/.DS_Store": "",
            }
        ),
        build_zip({"descargas/moodle.zip": build_zip({ANA_PATH: "{}"})}),
        build_zip({ANA_PATH.replace("/", "\\"): "{}"}),
        build_zip_without_utf8_flag(unicodedata.normalize("NFD", ANA_PATH), "utf-8"),
        build_zip_without_utf8_flag(ANA_PATH, "cp850"),
    ],
    ids=["directory", "zip", "backslashes", "macos", "windows"],
)
def test_rezipped_download_has_the_same_sender(content, tmp_path):
    (sender,) = parse_senders(list(unpack_download(tmp_path, content)), set()).values()
    assert sender[:4] == ("moodle", "12", "Ana Muñoz", "n.ipynb")


@pytest.mark.parametrize("name", ["../x", "/x", "a/../../x", "C:/x", "a\\..\\..\\x"])
def test_zip_with_path_traversal_is_rejected_before_extraction(name, tmp_path):
    with pytest.raises(UserError, match="points outside"):
        unpack_download(tmp_path, build_zip({"fine": "1", name: "1"}))
    assert list((tmp_path / "staging").iterdir()) == []


def test_oversized_zip_is_rejected_before_extraction(tmp_path):
    with pytest.raises(UserError, match="download_megabytes"):
        unpack_download(
            tmp_path, build_zip({"a": bytes(2**20), "b": bytes(2**20)}), download_megabytes=1.5
        )
    assert list((tmp_path / "staging").iterdir()) == []


def test_invalid_student_zip_does_not_stop_extraction(tmp_path):
    invalid_zips = {
        "bomb.zip": build_zip({"a": bytes(2**21)}),
        "out.zip": build_zip({"../a": ""}),
        "cut.zip": b"PK",
    }
    files = {
        format_moodle_path("Eva", 1, name): content for name, content in invalid_zips.items()
    } | {ANA_PATH: "{}"}
    assert (
        unpack_download(tmp_path, build_zip(files), submission_megabytes=1).keys() == files.keys()
    )


def test_submitted_timestamp_file_is_ignored(tmp_path):
    course = make_course(tmp_path / "course")
    files = {
        format_moodle_path("Ana", 1): build_notebook(course),
        format_moodle_path("Ana", 1, "timestamp.txt"): "2000-01-01",
    }
    run_neurona(course, "grade", "3", write_input_file(course, "d.zip", files))
    submitted_names = {path.name for path in course.get_directory("submitted").rglob("*")}
    assert "n.ipynb" in submitted_names and "timestamp.txt" not in submitted_names


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("Participante_5_assignsubmission_file/n.ipynb", ("moodle", "5", "", "n.ipynb")),
        ("LATE_anon_aB3x9_77_n.ipynb", ("canvas", "anon_aB3x9", "", "n.ipynb")),
        ("pazeva_12_34_5_6_n.ipynb", ("canvas", "12", "pazeva", "5_6_n.ipynb")),
        ("03-gradient_2.ipynb", ("plain", "03-gradient_2.ipynb", "", "03-gradient_2.ipynb")),
        ("tarea3_2027_n.ipynb", ("plain", "tarea3_2027_n.ipynb", "", "tarea3_2027_n.ipynb")),
        ("grupo1_12_34_n.ipynb", ("canvas", "12", "grupo1", "n.ipynb")),
        ("team_1_LATE_101_34_n.ipynb", ("canvas", "101", "team_1", "n.ipynb")),
        ("team_1_101_34_n.ipynb", ("canvas", "101", "team_1", "n.ipynb")),
        (
            "Default group_assignsubmission_file/n.ipynb",
            ("moodle", "0", "Default group", "n.ipynb"),
        ),
        ("7-9 - apaz01 Ana Paz - Sep 20, 2027 120 AM/n.ipynb", ("d2l", "7", "Ana Paz", "n.ipynb")),
        ("7-9 - Ana Paz- Sep 20, 2027 1035 PM - n.ipynb", ("d2l", "7", "Ana Paz", "n.ipynb")),
    ],
)
def test_sender_is_parsed_from_the_file_name(path, expected):
    assert parse_senders([path], {"101"})[path][:4] == expected


timestamps = st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1)).map(
    lambda t: t.replace(second=0, microsecond=0)
)


@given(timestamps)
def test_lms_time_round_trips_in_each_format(timestamp):
    month = MONTHS.split()[timestamp.month - 1]
    peruvian_month = month.replace("sept", "set").title()
    meridiem = "a. m." if timestamp.hour < 12 else "p. m."
    for text in (
        f"martes, {timestamp.day} de {month} de {timestamp:%Y, %H:%M}",
        f"sábado, {timestamp.day} de {peruvian_month} de {timestamp:%Y, %I:%M} {meridiem}",
        f"{timestamp:%A, %d %B %Y, %I:%M %p}",
        f"{timestamp:%A, %B %d, %Y, %I:%M %p}",
        f"{timestamp:%Y-%m-%d %H:%M}",
    ):
        assert parse_lms_time(text) == timestamp


def test_grade_is_rounded_half_up_once():
    assert round_grade(Fraction(21, 40), Policy(scale=20)) == 11
    assert round_grade(Fraction(1045, 2000), Policy(scale=20)) == 10
    assert round_grade(Fraction(115, 700), Policy(scale=7, decimals=1)) == Decimal("1.2")


@given(st.fractions(0, 1), st.integers(1, 1000), st.integers(0, 3))
def test_rounding_error_is_at_most_half_a_step(fraction, scale, decimals):
    rounding_error = Fraction(round_grade(fraction, Policy(scale, decimals))) - fraction * scale
    assert Fraction(-1, 2) < rounding_error * 10**decimals <= Fraction(1, 2)


def test_days_late_are_elapsed_days_in_the_term_time_zone():
    policy, due = Policy(timezone="Europe/Madrid"), datetime(2027, 3, 27, 12)

    def count_days(*timestamps):
        return count_days_late(*map(policy.convert_to_utc, timestamps))

    assert count_days(due, due) == 0
    assert count_days(datetime(2027, 3, 27, 12, 1), due) == 1
    assert count_days(datetime(2027, 3, 28, 13), due) == 1  # daylight saving time began
    assert count_days(datetime(2027, 3, 27, 23, 59), due.date()) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("scale = 0", "scale must be"),
        ("escala = 20", "escala is not a setting"),
        ("timezone = 'Lima'", "timezone must be"),
        ("scale = 20,5", "line 1"),
        ("[chapters.3]\ndrop_lowest = 1", "belongs above the first"),
        ("due = 2027-03-15", "belongs under a"),
        ("attempt = 'first'", "attempt must be"),
        ("same_student = 'ana'", "a list of pairs"),
        ("joined = { ana = 99 }", "not a chapter"),
        ("[chapters.3]\ndue = '15/03/2027'", "no quotation marks"),
        ("[chapters.99]", "not a chapter"),
        ("[chapters.3]\n[chapters.gradient]", "twice"),
    ],
)
def test_invalid_term_toml_is_rejected_with_its_cause(text, cause, tmp_path):
    (tmp_path / "source/03-gradient").mkdir(parents=True)
    (tmp_path / "source/03-gradient/n.ipynb").touch()
    (tmp_path / "term.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        load_policy(Course(tmp_path, Config()))


def test_csv_export_escapes_formulas(tmp_path):
    row = ["=1+1", "+A1", "-2+3", "@x", " =x", "-", "Muñoz; Ana", Decimal("10.5")]
    written = write_csv(tmp_path / "t.csv", [row], "es", ",").read_bytes()
    assert written.decode() == "\ufeff'=1+1;'+A1;'-2+3;'@x;' =x;-;\"Muñoz; Ana\";10,5\r\n"


def test_canvas_name_columns_are_joined(tmp_path):
    (tmp_path / "g.csv").write_text("LastName,FirstName,ID,SIS User ID,Section\nPaz,Eva,7,99,A\n")
    (entry,) = read_entries(tmp_path / "g.csv")
    assert (entry.name, entry.key, entry.identifiers) == ("Eva Paz", "7", {"canvas": ["7"]})


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Name,Surname", "Ana,Paz Ruiz"),
        ("SURNAMES,Forename", "Paz Ruiz,Ana"),
        ("Given name(s),Family Name", "Ana,Paz Ruiz"),
        ("Full name,Last name", "Ana Paz Ruiz,Paz Ruiz"),
        ("Nombre,Apellido(s)", "Ana,Paz Ruiz"),
        ("Primer apellido,Segundo apellido,Nombres", "Paz,Ruiz,Ana"),
        ("Ap. Paterno,Ap. Materno,Nombre", "Paz,Ruiz,Ana"),
        ("apellido1,apellido2,nombre", "Paz,Ruiz,Ana"),
    ],
)
def test_surname_columns_are_joined_to_the_given_name(header, row, tmp_path):
    (tmp_path / "roster").write_text(f"{header}\n{row}\n")
    assert [entry.name for entry in read_entries(tmp_path / "roster")] == ["Ana Paz Ruiz"]


@given(st.text(st.sampled_from('a,;"\n\r '), max_size=30), st.sampled_from([1, 100_000]))
def test_any_online_text_leaves_the_worksheet_readable(tmp_path_factory, text, repeat_count):
    header, *rows = build_worksheet(
        (1, "Ana", "a@example.edu", "-"), (2, "Eva", "e@example.edu", "-")
    )
    path = tmp_path_factory.getbasetemp() / "online-text.csv"
    cell = text + "x" * 3 * repeat_count
    write_csv(path, [[*header, "Texto en línea"], *([*row, cell] for row in rows)], "es")
    entries = read_entries(path)
    assert [(entry.name, len(entry.row)) for entry in entries] == [("Ana", 8), ("Eva", 8)]
