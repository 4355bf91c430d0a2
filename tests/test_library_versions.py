"""`check` agrees with the grader on the kernel's library versions, which may be Colab's."""

import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from autograder.release.bundle import RECORD, extract_bundle
from chapters import CHAPTERS, DECLARED_CHAPTERS, ROOT, load_release
from classroom import Submission, load_result, make_course, run_neurona
from kernels import KERNEL_PYTHON, run_in_kernel
from neurona.checking.compatibility import GRADER_VERSIONS

CHAPTER_BY_EXERCISE = {
    "compute_max_learning_rate": "05-curvature",
    "fit_logistic_baseline": "10-training",
}
DATA_CHAPTER = "01-data"
PARSE_AMOUNTS_PREFIX = "def parse_amounts(amounts):\n    a = amounts.str.replace(',', '.')\n    "
ORDER_TOTAL_PREFIX = """def compute_order_total(units, prices, discounts):
    total = units @ (prices * (1 - discounts))
    """
IMPUTE_PREFIX = """def impute_missing_values(column, value):
    t = pd.DataFrame({"x": column})
    flag = t["x"].isna().astype(int)
    """
# Each answer's last line but one uses the feature. The last value is part of the advice.
OUTDATED_ANSWERS = {
    "float_of_array": (
        ORDER_TOTAL_PREFIX + "total = float(np.array([total]))\n    return total",
        ".item()",
    ),
    "array_into_element": (
        ORDER_TOTAL_PREFIX + "out = np.zeros(1); out[0] = np.array([total])\n    return out[0]",
        ".item()",
    ),
    "in1d": (ORDER_TOTAL_PREFIX + "total *= np.in1d([1], [1])[0]\n    return total", "np.isin"),
    "trapz": (ORDER_TOTAL_PREFIX + "total *= np.trapz([1, 1])\n    return total", "np.trapezoid"),
    "positional_index": (
        ORDER_TOTAL_PREFIX + "total = pd.Series([total], index=['a'])[0]\n    return total",
        ".iloc",
    ),
    "unlisted_deprecation": (
        ORDER_TOTAL_PREFIX + "total = pd.to_numeric(total, errors='ignore')\n    return total",
        "The library's warning",
    ),
    "applymap": (
        IMPUTE_PREFIX + "t = t.applymap(lambda v: value if v != v else v)\n    return t['x'], flag",
        "`.map`",
    ),
    "chained_inplace": (
        IMPUTE_PREFIX + "t['x'].fillna(value, inplace=True)\n    return t['x'], flag",
        "Assign",
    ),
    "chained_index": (
        IMPUTE_PREFIX + "t['x'][flag == 1] = value\n    return t['x'], flag",
        "Assign",
    ),
    "column_alias": (
        IMPUTE_PREFIX + "c = t['x']; c.loc[flag == 1] = value\n    return t['x'], flag",
        "Assign",
    ),
    "read_only_values": (
        IMPUTE_PREFIX + "a = t['x'].values; a[flag.values == 1] = value\n    return a, flag",
        ".copy()",
    ),
    "number_into_text": (
        PARSE_AMOUNTS_PREFIX + "a[:] = pd.to_numeric(a)\n    return a.astype(float)",
        "only text",
    ),
    "object_type": (
        PARSE_AMOUNTS_PREFIX + "a = a.astype(float) if a.dtype == object else a\n    return a",
        "`object`",
    ),
    "deprecated_by_user_warning": (
        ORDER_TOTAL_PREFIX
        + "pd.to_datetime(['2025-03-09'], infer_datetime_format=True)\n    return total",
        "infer_datetime_format",
    ),
    "real_eigenvalues": (
        "def compute_max_learning_rate(H):\n"
        "    values = np.linalg.eigvals(H).tolist()\n"
        "    return 2 / max(values)",
        "`eigvalsh`",
    ),
    "removed_argument": (
        "def fit_logistic_baseline(X, y, X_val, y_val):\n"
        "    p = LogisticRegression(penalty='l2').fit(X, y).predict_proba(X_val)[:, 1]\n"
        "    return log_loss(y_val, p), auc(y_val, p)",
        "Leave them out",
    ),
}
CURRENT_ANSWERS = {
    "harmless_downcasting": IMPUTE_PREFIX
    + "return column.fillna(value), column.isna().replace({True: 1, False: 0})",
    "text_into_text": PARSE_AMOUNTS_PREFIX + "a[:] = a.str.strip()\n    return a.astype(float)",
    "largest_eigenvalue": "def compute_max_learning_rate(H):\n"
    "    return 2 / np.linalg.eigvals(H).max()",
    "plain": IMPUTE_PREFIX + "t['x'] = t['x'].fillna(value)\n    return t['x'], flag",
    "own_warning": ORDER_TOTAL_PREFIX
    + "import warnings; warnings.warn('old', DeprecationWarning)\n    return total",
}
ANSWERS = CURRENT_ANSWERS | {name: answer for name, (answer, _) in OUTDATED_ANSWERS.items()}

DIAGNOSE_MISTAKES = """
import importlib, json, pathlib, sys
from neurona.checking import chapter
from neurona.checking.compatibility import evaluate_with_grader_compatibility
from autograder.declare import Exercise

causes = []
for package, record in json.load(sys.stdin).items():
    chapter.load_chapter(record)
    for name, rubric in chapter.current_chapter.rubrics.items():
        module = importlib.import_module(f"autograder.exercises.{package}.{name}")
        declared = [value for value in vars(module).values() if isinstance(value, Exercise)]
        exercise = next(value for value in declared if value.name == name)
        for function, _ in exercise.mistakes:
            verdict = evaluate_with_grader_compatibility(function, rubric._replace(off_limits=[]))
            causes.append([f"{name} {function.__name__}", f"{name} {verdict.cause}"])
print(json.dumps(causes))
"""


def get_exercise(answer):
    return re.match(r"def (\w+)", answer)[1]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """By answer: the text of `check`'s card, and the grader's item."""
    directory = tmp_path_factory.mktemp("versions")
    chapters = {
        name: CHAPTER_BY_EXERCISE.get(get_exercise(code), DATA_CHAPTER)
        for name, code in ANSWERS.items()
    }
    course = make_course(directory / "course", DATA_CHAPTER, *CHAPTER_BY_EXERCISE.values())
    cells = []
    for name, answer in ANSWERS.items():
        submission = Submission(course, chapters[name])
        submission[get_exercise(answer)]["source"] = answer
        submission.submit(name)
        source = f"{answer}\n\ncheck({get_exercise(answer)})"
        cells += [new_code_cell(submission[cell_id]["source"]) for cell_id in ("setup", "imports")]
        cells.append(new_code_cell(source))
    executed = run_in_kernel(new_notebook() | {"cells": cells}, directory).cells[2::3]
    for chapter in set(chapters.values()):
        run_neurona(course, "grade", chapter)
    results = {}
    for (name, answer), cell in zip(ANSWERS.items(), executed, strict=True):
        items = {item.name: item for item in load_result(course, name, chapters[name]).items}
        results[name] = cell.outputs[-1].data["text/plain"], items[get_exercise(answer)]
    return results


@pytest.mark.parametrize("name", CURRENT_ANSWERS)
def test_current_answer_passes_check_and_grader(outcomes, name):
    card, item = outcomes[name]
    assert card.startswith("✓") and item.score == item.max_points


@pytest.mark.parametrize("name", OUTDATED_ANSWERS)
def test_outdated_answer_fails_check_and_grader(outcomes, name):
    card, item = outcomes[name]
    assert card.startswith("✗") and item.score == 0


@pytest.mark.skipif(sys.executable == KERNEL_PYTHON, reason="it needs NEURONA_TEST_PYTHON")
@pytest.mark.parametrize("name", OUTDATED_ANSWERS)
def test_check_on_older_libraries_gives_the_line_and_the_replacement(outcomes, name):
    answer, advice = OUTDATED_ANSWERS[name]
    assert answer.splitlines()[-2] in outcomes[name][0] and advice in outcomes[name][0]


@pytest.mark.parametrize("name", ["in1d", "trapz", "applymap"])
def test_feedback_names_the_replacement_of_a_removed_function(outcomes, name):
    assert OUTDATED_ANSWERS[name][1] in outcomes[name][1].message["en"]


def test_every_known_mistake_is_diagnosed_from_the_released_records():
    records = {
        CHAPTERS[name].declarations_directory.name: extract_bundle(load_release(name, "en"))[RECORD]
        for name in DECLARED_CHAPTERS
    }
    completed = subprocess.run(
        [KERNEL_PYTHON, "-c", DIAGNOSE_MISTAKES],
        input=json.dumps(records),
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "lib")])},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    expected, actual = zip(*json.loads(completed.stdout.splitlines()[-1]), strict=True)
    assert actual == expected


def test_grader_versions_are_the_projects_minimum_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    requirements = [*project["dependencies"], f"python{project['requires-python']}"]
    for name, (major, minor) in GRADER_VERSIONS.items():
        assert f"{name.replace('sklearn', 'scikit-learn')}>={major}.{minor}" in requirements
