"""Downloads and worksheets in each LMS's format, for synthetic students."""

import csv
import io
import zipfile

from classroom import CHAPTER, Submission

MOODLE_HEADER = [
    "Identificador",
    "Nombre completo",
    "Dirección de correo",
    "Calificación",
    "Calificación máxima",
    "Última modificación (entrega)",
    "Última modificación (calificación)",
    "Comentarios de retroalimentación",
]


def build_notebook(course, chapter=CHAPTER, *, wrong_count=0, name="", email=""):
    """Return the bytes of a solved notebook whose first `wrong_count` answers return None."""
    submission = Submission(course, chapter, name=name, email=email)
    for cell in submission.answer_cells[:wrong_count]:
        submission.prepend_to_answer("return None", cell)
    return submission.to_bytes()


def build_zip(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def write_input_file(course, name, content):
    """Write `content` to the course's parent directory: bytes, a dict as a zip, a list as CSV."""
    if isinstance(content, dict):
        content = build_zip(content)
    elif isinstance(content, list):
        text = io.StringIO()
        csv.writer(text).writerows(content)
        content = text.getvalue().encode("utf-8-sig")
    path = course.root.parent / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def format_moodle_path(name, participant, file="n.ipynb"):
    return f"{name}_{participant}_assignsubmission_file/{file}"


def build_worksheet(*students, max_grade="20,00"):
    """Each student is (participant, name, e-mail, time)."""
    rows = [
        [f"Participante{n}", name, email, "", max_grade, time, "-", ""]
        for n, name, email, time in students
    ]
    return [MOODLE_HEADER, *rows]


def read_exported_csv(course, name, chapter=CHAPTER):
    text = (course.root / "export" / chapter / name).read_bytes()
    assert text.startswith(b"\xef\xbb\xbf")
    lines = text.decode("utf-8-sig")
    separator = ";" if ";" in lines.splitlines()[0] else ","
    return list(csv.DictReader(io.StringIO(lines), delimiter=separator))


def map_columns(rows, key, value):
    return {row[key]: row[value] for row in rows}


def list_feedback_files(course, chapter=CHAPTER):
    with zipfile.ZipFile(course.root / "export" / chapter / "feedback.zip") as archive:
        return sorted(archive.namelist())


def write_term_file(course, text):
    (course.root / "term.toml").write_text(text, "utf-8")
