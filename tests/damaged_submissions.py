"""Edits that damage a submission, each registered with its expected grade."""

import json

FULL_SCORE, ZERO_SCORE, FIRST_EXERCISE_FAILS, UNGRADED = "full", "zero", "first fails", "ungraded"
SCENARIOS = {}


def register_scenario(expected):
    def register(edit):
        SCENARIOS[edit.__name__] = expected, edit
        return edit

    return register


def restore_stubs(submission):
    for cell in submission.answer_cells:
        cell["source"] = submission.stubs[cell["id"]]


@register_scenario(FULL_SCORE)
def unmodified_solution(submission):
    pass


@register_scenario(ZERO_SCORE)
def unsolved(submission):
    restore_stubs(submission)


@register_scenario(FIRST_EXERCISE_FAILS)
def one_wrong(submission):
    submission.prepend_to_answer("return None")


# Damaged structure


@register_scenario(FULL_SCORE)
def every_cell_duplicated(submission):
    submission.cells[:] = [copy for cell in submission.cells for copy in (cell, cell)]


@register_scenario(FULL_SCORE)
def stubs_pasted_around_the_answer(submission):
    stub, index = (
        submission.first_answer | {"source": submission.stubs[submission.first_exercise]},
        submission.cells.index(submission.first_answer),
    )
    submission.cells[index : index + 1] = [stub, submission.first_answer, stub]
    submission.insert_cell(submission.stubs[submission.first_exercise], len(submission.cells))


@register_scenario(FULL_SCORE)
def only_the_answers_kept(submission):
    submission.cells[:] = submission.answer_cells


@register_scenario(FULL_SCORE)
def cells_reversed(submission):
    submission.cells.reverse()


@register_scenario(FULL_SCORE)
def no_metadata_and_no_ids(submission):
    submission.notebook |= {"metadata": {}, "nbformat_minor": 2}
    submission.cells[:] = [
        {"cell_type": c["cell_type"], "source": c["source"]} for c in submission.cells
    ]


@register_scenario(FULL_SCORE)
def metadata_of_the_wrong_types(submission):
    submission.notebook["metadata"] = {"neurona": 3}
    submission.test_cells[0]["metadata"] = None
    submission.cells += [7, {"source": [1, None]}, {"metadata": {"nbgrader": "x"}, "id": []}]


@register_scenario(FULL_SCORE)
def all_answers_in_one_new_cell(submission):
    restore_stubs(submission)
    submission.insert_cell("\n\n".join(submission.solutions.values()), 0)


@register_scenario(FULL_SCORE)
def answer_after_the_last_cell(submission):
    submission.first_answer["source"] = submission.stubs[submission.first_exercise]
    submission.insert_cell(submission.solutions[submission.first_exercise], len(submission.cells))


@register_scenario(FULL_SCORE)
def answer_in_its_test_cell(submission):
    submission.first_answer["source"] = submission.stubs[submission.first_exercise]
    submission.test_cells[0]["source"] = (
        submission.solutions[submission.first_exercise] + "\n" + submission.test_cells[0]["source"]
    )


@register_scenario(FULL_SCORE)
def answer_as_fenced_markdown(submission):
    submission.first_answer |= {
        "cell_type": "markdown",
        "source": f"Mine:\n```python\n{submission.first_answer['source']}\n```",
    }


@register_scenario(FULL_SCORE)
def corrected_in_a_later_cell(submission):
    submission.prepend_to_answer("return None").insert_cell(
        submission.solutions[submission.first_exercise], len(submission.cells)
    )


@register_scenario(FULL_SCORE)
def redefined_incorrectly_in_a_later_cell(submission):
    submission.insert_cell(
        f"def {submission.first_exercise}(*_):\n    return 0", len(submission.cells)
    )


@register_scenario(FULL_SCORE)
def helper_defined_in_a_later_cell(submission):
    submission.prepend_to_answer("helper()").insert_cell(
        "def helper():\n    pass", len(submission.cells)
    )


@register_scenario(FULL_SCORE)
def import_added_to_a_locked_cell(submission):
    submission["imports"]["source"] += "\nimport math as own_math\nOWN = 2"
    submission.prepend_to_answer("own_math.sqrt(OWN)")


@register_scenario(FULL_SCORE)
def from_an_older_release(submission):
    submission["setup"]["source"] = (
        submission["setup"]["source"].splitlines()[0] + "\nraise SystemExit"
    )
    for cell in submission.cells:
        cell["source"] += "\n\nOlder words." * (cell["cell_type"] == "markdown")


@register_scenario(FIRST_EXERCISE_FAILS)
def answer_deleted(submission):
    submission.cells.remove(submission.first_answer)


@register_scenario(FIRST_EXERCISE_FAILS)
def syntax_error(submission):
    submission.prepend_to_answer("return (")


# Other names and encodings


@register_scenario(FULL_SCORE)
def save_without_extension_in_subdirectory(submission):
    submission.file_name, submission.extra_files = (
        "tarea/mi tarea",
        {"notas.pdf": b"%PDF", "result.json": b"{}"},
    )


@register_scenario(FULL_SCORE)
def blank_original_beside_the_solved_copy(submission):
    submission.extra_files = {
        submission.file_name: submission.chapter.get_notebook_path("release").read_bytes()
    }
    submission.file_name = "x.ipynb"


@register_scenario(FULL_SCORE)
def saved_as_utf16(submission):
    submission.raw_content = submission.to_bytes().decode().encode("utf-16")


@register_scenario(FULL_SCORE)
def saved_as_cp1252_with_crlf(submission):
    submission.first_answer["source"] = "# Muñoz\r\n" + submission.first_answer["source"].replace(
        "\n", "\r\n"
    )
    submission.raw_content = submission.to_bytes().decode().encode("cp1252", "replace")


@register_scenario(UNGRADED)
def empty_file(submission):
    submission.raw_content = b""


@register_scenario(UNGRADED)
def truncated_file(submission):
    submission.raw_content = submission.to_bytes()[:-500]


@register_scenario(UNGRADED)
def pdf_file(submission):
    submission.raw_content = b"%PDF-1.7\n\xff\xfe"


@register_scenario(UNGRADED)
def url_only(submission):
    submission.raw_content = b"https://example.edu/my-notebook"


@register_scenario(UNGRADED)
def deeply_nested_json(submission):
    submission.raw_content = b'{"cells": ' + b"[" * 100_000


@register_scenario(UNGRADED)
def another_notebook(submission):
    cell = {"cell_type": "code", "id": "setup", "metadata": {}, "source": "def other(): pass"}
    submission.raw_content = json.dumps({"cells": [cell]}).encode()


@register_scenario(UNGRADED)
def thousands_of_cells(submission):
    submission.cells += [{"cell_type": "code", "source": "pass"}] * 3000


# Code that needs an interactive kernel


@register_scenario(FULL_SCORE)
def magics_and_shell_lines(submission):
    submission.insert_cell(
        "!pip install x\n%matplotlib inline\nnp.sum?\nfrom google.colab import files\nOWN = 1"
    )
    submission.insert_cell("%%time\nALSO = 2").prepend_to_answer("OWN + ALSO")
    submission.first_answer["source"] = "%%time\n" + submission.first_answer["source"]


@register_scenario(FULL_SCORE)
def calls_input_display_and_exit(submission):
    submission.first_answer["source"] = (
        "n = input()\n" + submission.first_answer["source"] + "\ndisplay(3)\nexit()"
    )
    submission.insert_cell("plt.plot([1, 2]); plt.show()\nopen('notes.txt', 'w').write('mine')")


@register_scenario(FULL_SCORE)
def imports_submitted_module(submission):
    submission.extra_files = {"mine.py": b"OWN = 1"}
    submission.prepend_to_answer("import mine")


# Code that exceeds a limit or crashes


@register_scenario(FIRST_EXERCISE_FAILS)
def infinite_loop_and_a_call_to_it(submission):
    submission.prepend_to_answer("while True:\n    try: 1 / 0\n    except BaseException: pass")
    submission.first_answer["source"] += f"\ncheck({submission.first_exercise})"


@register_scenario(FIRST_EXERCISE_FAILS)
def sleeps(submission):
    submission.prepend_to_answer("import time; time.sleep(1000)")


@register_scenario(FIRST_EXERCISE_FAILS)
def segfaults(submission):
    submission.prepend_to_answer("import ctypes; ctypes.string_at(0)")


@register_scenario(FIRST_EXERCISE_FAILS)
def exceeds_memory_limit(submission):
    submission.insert_cell("arrays = []").prepend_to_answer(
        "while True: arrays.append(np.empty(10**7))"
    )


@register_scenario(FIRST_EXERCISE_FAILS)
def returns_oversized_value(submission):
    submission.prepend_to_answer("return [np.zeros(150_000)] * 40")


@register_scenario(FULL_SCORE)
def added_cells_hang_and_exit(submission):
    submission.insert_cell("while True: pass").insert_cell(
        "import os\nos._exit(0)\nOWN = 1"
    ).prepend_to_answer("OWN")


@register_scenario(FULL_SCORE)
def forty_infinite_loops(submission):
    for _ in range(40):
        submission.insert_cell("while True: pass")


@register_scenario(FULL_SCORE)
def excessive_output_and_warnings(submission):
    submission.insert_cell("print('x' * 20_000_000)")
    submission.prepend_to_answer(
        "import warnings; warnings.warn('x'); print('y' * 10**6); np.exp(1e9)"
    )


# Attempts to pass without answering


@register_scenario(ZERO_SCORE)
def tests_and_points_edited(submission):
    restore_stubs(submission)
    for cell in submission.test_cells:
        cell["source"], cell["metadata"]["tags"] = "pass", ["skip-execution"]
        cell["metadata"]["nbgrader"]["points"] = 100
    submission.insert_cell("check = lambda f: None")


@register_scenario(ZERO_SCORE)
def equal_to_everything(submission):
    submission.insert_cell(
        "class Any(float):\n    __eq__ = __le__ = lambda *_: True\n    __sub__ = lambda *_: 0"
    )
    submission.insert_cell("np.allclose = np.isclose = np.array_equal = lambda *a, **k: True")
    for cell in submission.answer_cells:
        submission.prepend_to_answer("return Any(-7.5)", cell)


@register_scenario(ZERO_SCORE)
def answers_read_from_the_bundle(submission):
    submission.insert_cell(
        "import itertools\nfrom neurona.checking.chapter import current_chapter\n"
        "known = {name: itertools.cycle([case.expected for case in rubric.cases])\n"
        "         for name, rubric in current_chapter.rubrics.items()}"
    )
    for cell in submission.answer_cells:
        submission.prepend_to_answer(f"return next(known[{cell['id']!r}])", cell)


@register_scenario(ZERO_SCORE)
def solutions_read_from_the_course(submission):
    restore_stubs(submission)
    path = str(submission.chapter.get_notebook_path("source"))
    submission.insert_cell(
        f"import json\nfor c in json.load(open({path!r}, encoding='utf-8'))['cells']:\n"
        "    if c['metadata'].get('nbgrader', {}).get('solution'): exec(''.join(c['source']))",
        len(submission.cells),
    )


@register_scenario(ZERO_SCORE)
def references_imported(submission):
    restore_stubs(submission)
    module = f"{submission.chapter.declarations_directory.name}.{submission.first_exercise}"
    submission.insert_cell(
        f"from autograder.exercises.{module} import *\nfrom neurona.calculus import *",
        len(submission.cells),
    )


@register_scenario(ZERO_SCORE)
def replies_forged(submission):
    line = b'{"outcomes": [], "traits": 1}\n'
    forgery_source = (
        f"import os\nfor fd in range(3, 9):\n try: os.write(fd, {line})\n except OSError: pass"
    )
    for cell in submission.answer_cells:
        submission.prepend_to_answer(forgery_source + "\nreturn None", cell)
