"""A forbidden function is refused when it is really called, however it is reached."""

import subprocess
import sys

import pytest

from neurona.checking.execution import run_answer

OFF_LIMITS = [
    "scipy.special.expit",
    "scipy.stats.logistic.cdf",
    "sklearn.preprocessing.scale",
    "sklearn.preprocessing.StandardScaler",
    "numpy.linalg.lstsq",
    "neurona.backprop.backward",
]
IMPORTS = """
import functools, numpy as np, pandas as pd, scipy.linalg, scipy.stats
from scipy.special import expit
from sklearn import preprocessing
"""


def find_forbidden_call(source):
    namespace = {"__name__": "__main__"}
    exec(f"{IMPORTS}\n{source}", namespace)
    execution = run_answer(namespace["answer"], [([[1.0], [3.0]],)], OFF_LIMITS, False)
    assert execution.outcomes[0].error == ""
    return execution.forbidden_call.rpartition(".")[2]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("answer = expit", "expit"),
        ("answer = lambda X: scipy.stats.logistic.cdf(X)", "cdf"),
        ("functions = [expit]\nanswer = lambda X: functions[0](X)", "expit"),
        ("answer = lambda X: getattr(scipy.special, 'ex' + 'pit')(X)", "expit"),
        ("answer = functools.partial(expit)", "expit"),
        ("answer = np.vectorize(expit)", "expit"),
        ("answer = lambda X: list(map(expit, X))", "expit"),
        ("answer = lambda X: pd.Series(X[0]).map(expit)", "expit"),
        ("class A:\n    f = staticmethod(expit)\nanswer = lambda X: A.f(X)", "expit"),
        ("table = {'f': preprocessing.scale}\nanswer = lambda X: table['f'](X)", "scale"),
        ("answer = lambda X: pd.DataFrame(X).apply(preprocessing.scale)", "scale"),
        (
            "s = preprocessing.StandardScaler()\nanswer = lambda X: s.fit_transform(X)",
            "StandardScaler",
        ),
        ("answer = lambda X: np.linalg.lstsq(X, X)[0]", "lstsq"),
        ("answer = lambda X: scipy.linalg.lstsq(np.array(X), np.array(X))[0]", "lstsq"),
    ],
)
def test_call_is_detected(source, name):
    assert find_forbidden_call(source) == name


@pytest.mark.parametrize(
    "source",
    [
        "class Layer:\n    def backward(self): return 1\nanswer = lambda X: Layer().backward()",
        "class Options:\n    scale = 2\nanswer = lambda X: Options.scale",
        "def expit(X): return X\nanswer = lambda X: expit(X)",
        "answer = lambda X: X if X else expit(X)",
        "answer = lambda X: np.polyfit([0, 1], [1, 2], 1)",  # it calls lstsq by itself
        "answer = lambda X: preprocessing.minmax_scale(X)",  # it shares scale's decorator
    ],
)
def test_same_name_or_unexecuted_mention_is_allowed(source):
    assert find_forbidden_call(source) == ""


def test_library_first_imported_by_the_answer_is_monitored():
    source = """
from neurona.checking.execution import run_answer
def answer(z):
    from scipy.special import expit
    return expit(z)
print(run_answer(answer, [(1.0,)], ["scipy.special.expit"], False).forbidden_call)
"""
    assert subprocess.check_output([sys.executable, "-c", source]) == b"scipy.special.expit\n"
