import pytest

from classroom import make_course
from terms import set_policy


@pytest.fixture(autouse=True)
def use_pooled_sandboxes(pooled_sandboxes):
    """No test in this directory is about the sandbox's start-up."""


@pytest.fixture
def course(tmp_path):
    course = make_course(tmp_path / "course", language="es")
    set_policy(course)
    return course
