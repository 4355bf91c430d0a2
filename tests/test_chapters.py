"""Invariants of every chapter's source notebook and its two releases."""

import ast
import json
import re

import nbformat
import pytest

from autograder.course.cells import (
    SETUP,
    get_nbgrader_metadata,
    is_answer,
    is_code,
    is_demo,
    is_test,
)
from autograder.release.bundle import RECORD, build_chapter_record, extract_bundle
from autograder.release.codegen import insert_solutions
from autograder.release.pipeline import build_release_files
from autograder.release.translation import translate_notebook
from chapters import (
    CHAPTERS,
    ROOT,
    load_release,
    load_solutions,
    load_source,
    parametrize_chapters,
    parametrize_graded_chapters,
)
from neurona.checking.serialization import encode_value

parametrize_languages = pytest.mark.parametrize("language", ["en", "es"])


@parametrize_graded_chapters
def test_chapter_has_the_required_cells_and_headings(name):
    cells = load_source(name)["cells"]
    code = [cell for cell in cells if is_code(cell)]
    prose = "\n".join(cell["source"] for cell in cells if not is_code(cell))
    assert len(CHAPTERS[name].exercises) >= 6
    assert [cell["id"] for cell in code[:3]] == ["identity", SETUP, "imports"]
    assert [cell["source"] for cell in code[-2:]] == ["quiz()", "check_all()"]
    assert all(is_demo(cell) or is_answer(cell) or is_test(cell) for cell in code[3:])
    assert not any(cell["outputs"] for cell in code)
    assert any("plots.show_slider(" in cell["source"] for cell in code)
    for heading in ("The trap", "Takeaways", "Frequent questions"):
        assert re.search(f"^#+ .*{heading}", prose, re.MULTILINE)


@parametrize_graded_chapters
def test_quiz_has_one_correct_option_and_bilingual_explanations(name):
    questions = CHAPTERS[name].load_questions()
    assert len(questions) >= 3
    for question in questions:
        assert [option.get("right") for option in question["options"]].count(True) == 1
        texts = [
            question["text"],
            *(o[key] for o in question["options"] for key in ("text", "why")),
        ]
        assert all(text["en"] and text["es"] for text in texts)


@parametrize_chapters
def test_spanish_translation_is_complete_and_current(name):
    spanish = translate_notebook(
        load_source(name), CHAPTERS[name].get_directory("source") / "es.md"
    )
    for original, translated in zip(load_source(name)["cells"], spanish["cells"], strict=True):
        assert (original["source"] == translated["source"]) == is_code(original)
    for english, translation in spanish["metadata"]["neurona"]["labels"].items():
        assert re.findall(r"{.*?}", english) == re.findall(r"{.*?}", translation)


@parametrize_chapters
def test_source_solutions_match_the_references(name):
    assert insert_solutions(CHAPTERS[name], load_source(name)) == load_source(name)


@parametrize_chapters
@parametrize_languages
def test_release_is_up_to_date(name, language):
    directory = ROOT / "release" / language
    generated = build_release_files(
        CHAPTERS[name], directory, None if language == "en" else language, update_gradebook=False
    )
    on_disk = {
        path.relative_to(directory / name): path.read_bytes()
        for path in (directory / name).iterdir()
    }
    is_up_to_date = generated == on_disk
    assert is_up_to_date, "run `neurona release`"
    nbformat.validate(nbformat.from_dict(load_release(name, language)))
    assert load_release(name, language)["nbformat_minor"] == 5


def encode_inputs(rubric):
    return [json.dumps(encode_value(case.arguments)) for case in rubric.cases]


def strip_whitespace(code):
    return re.sub(r"\s+", "", code)


@parametrize_chapters
@parametrize_languages
def test_release_contains_no_solution_or_hidden_case(name, language):
    notebook = load_release(name, language)
    bundle = extract_bundle(notebook)
    assert "neurona/notebook.py" in bundle
    released_text = strip_whitespace(
        "".join([*bundle.values(), *(cell["source"] for cell in notebook["cells"])])
    )
    assert "autograder" not in released_text and "BEGINHIDDEN" not in released_text
    modules = [text for path, text in bundle.items() if path.endswith(".py")]
    defined_names = {getattr(node, "name", "") for text in modules for node in ast.parse(text).body}
    # The released floats may differ from this machine's in their last bits, so search both.
    records = bundle[RECORD] + build_chapter_record(CHAPTERS[name], notebook)
    for exercise, code in load_solutions(name).items():
        solution = code.partition("### BEGIN SOLUTION")[2].partition("### END SOLUTION")[0]
        assert solution.strip() and strip_whitespace(solution) not in released_text, exercise
        assert exercise not in defined_names
        visible_inputs = encode_inputs(CHAPTERS[name].visible[exercise])
        hidden_inputs = encode_inputs(CHAPTERS[name].exercises[exercise].hidden("any secret"))
        assert all(text in records for text in visible_inputs), exercise  # positive control
        # A declaration may repeat a constant edge case in both sets.
        published_inputs = [text for text in hidden_inputs if text in records]
        assert set(published_inputs) <= set(visible_inputs), exercise
        assert len(published_inputs) <= len(hidden_inputs) / 4, exercise


@parametrize_graded_chapters
def test_every_exercise_is_worth_points(name):
    tests = [cell for cell in load_release(name, "en")["cells"] if is_test(cell)]
    assert [cell["source"].partition("  #")[0] for cell in tests] == [
        f"check({exercise})" for exercise in load_solutions(name)
    ]
    assert all(get_nbgrader_metadata(cell)["points"] > 0 for cell in tests)
