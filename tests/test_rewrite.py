"""Code written for the library of release 0.1.0 is rewritten for the current one."""

import inspect
import pkgutil

import pytest

from autograder.course.layout import Course
from autograder.course.migrations.rewrite import load_renames, rewrite_cells, rewrite_module
from chapters import ROOT

RENAMES = load_renames()
DECLARE = "from autograder.declare import Exercise\n"
CASES = [
    (
        "from neurona.evaluation import auc, bootstrap_interval  # ñ",
        "from neurona.metrics import auc, compute_bootstrap_interval as bootstrap_interval  # ñ",
    ),
    (
        "from neurona import mlp, plots\nprint('ñ', plots.figure(), other.figure)",
        "from neurona import mlp\nfrom neurona.display import plots\n"
        "print('ñ', plots.create_figure(), other.figure)",
    ),
    (
        "import neurona.data\nneurona.data.load_sales().head()",
        "import neurona.data.loading\nneurona.data.loading.load_sales().head()",
    ),
    (
        "import neurona as n\nn.plots.figure()",
        "import neurona as n\nn.display.plots.create_figure()",
    ),
    (
        "from neurona.backprop import *\nparams = step(params, g, rate=rate)",
        "from neurona.backprop import *\nparams = update_params(params, g, learning_rate=rate)",
    ),
    (
        "from neurona.training import train\ndef f(train): train(rate=1)\ntrain(rate=1)",
        "from neurona.training import train\ndef f(train): train(rate=1)\ntrain(learning_rate=1)",
    ),
    (
        "!ls\nfrom neurona import plots\n%time plots.arrow(a, colour='r')",
        "!ls\nfrom neurona.display import plots\n%time plots.draw_arrow(a, color='r')",
    ),
    (
        "def f(:\n    from neurona.flat import flatten",
        "def f(:\n    from neurona.flattening import flatten",
    ),
    (
        "from neurona.contest import contest\nresult.gap(), table.hits",
        "from neurona.data.model_comparison import compare_models as contest\n"
        "result.compute_loss_difference(), table.hits",
    ),
    (
        '[f"neurona.backprop.{name}" for name in ("step", "backward")], "neurona.evaluation.auc"',
        '["neurona.backprop.update_params", "neurona.backprop.backward"], "neurona.metrics.auc"',
    ),
    (
        DECLARE + "from neurona import hessian\nExercise(hessian.error_hessian, cases, hints=[])",
        DECLARE + "from neurona import hessian\n"
        'Exercise(hessian.compute_mse_hessian, cases, name="error_hessian", hints=[])',
    ),
    (
        DECLARE + "from neurona.mlp import initialize as f\nExercise(f, cases, [])",
        DECLARE + "from neurona.mlp import initialize_network as f\n"
        'Exercise(f, cases, [], name="initialize")',
    ),
]


@pytest.mark.parametrize(("source", "expected"), CASES)
def test_old_code_is_rewritten_once(source, expected):
    assert rewrite_module(source) == expected
    assert rewrite_module(expected) == expected


def test_function_that_replaces_an_import_keeps_its_keywords():
    cells = ["from neurona.training import train", "def train(rate): ...", "train(rate=1)"]
    assert rewrite_cells(cells) == cells


def test_current_code_is_unchanged():
    for path in [*ROOT.glob("autograder/exercises/**/*.py"), *ROOT.glob("lib/**/*.py")]:
        source = path.read_text("utf-8")
        assert rewrite_module(source) == source, path


def test_every_renamed_module_and_member_exists():
    for name in [*RENAMES["modules"].values(), *RENAMES["members"].values()]:
        pkgutil.resolve_name(name)


def test_every_renamed_parameter_exists():
    for name, parameters in RENAMES["parameters"].items():
        signature = inspect.signature(pkgutil.resolve_name(name))
        assert set(parameters.values()) <= signature.parameters.keys(), name


def test_every_renamed_method_exists():
    for name, methods in RENAMES["methods"].items():
        factory = pkgutil.resolve_name(name)
        is_class = inspect.isclass(factory)
        owner = factory if is_class else inspect.get_annotations(factory, eval_str=True)["return"]
        assert set(methods.values()) <= set(dir(owner)), name


def test_every_renamed_exercise_exists():
    chapters = Course.load_bundled().list_chapters()
    names = {name for chapter in chapters for name in chapter.exercises}
    assert set(RENAMES["exercises"].values()) <= names
