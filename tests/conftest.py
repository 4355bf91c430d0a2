import gc
import os
import sys
import tempfile
from functools import cache

# xdist's workers occupy every core, so additional BLAS threads would only compete with them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from sandbox_pool import PooledSandbox
from shared_cache import CACHE_VARIABLE

SLOWEST_FILES = [
    "claims/test_1*",
    "test_notebooks.py",
    "grading/test_nbgrader.py",
    "grading/test_check_agreement.py",
    "grading/test_damaged_submissions.py",
    "test_stored_course.py",
    "browser/*",
    "test_book.py",
    "grading/*",
    "test_*.py",
]

gc.set_threshold(50_000)  # at the default, the collector repeatedly scans the imported libraries
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # the controller, or a run without xdist
        directory = tempfile.TemporaryDirectory(prefix="neurona-tests-")
        config.add_cleanup(directory.cleanup)
        os.environ[CACHE_VARIABLE] = directory.name


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because many tests wait for a timeout, a kernel or a browser."""
    return (os.process_cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Start the slowest files first, so that xdist's workers finish at about the same time."""

    def get_rank(item):
        matches = [item.path.match(f"tests/{pattern}") for pattern in SLOWEST_FILES]
        return [*matches, True].index(True)

    items.sort(key=get_rank)


@pytest.fixture(scope="session", autouse=True)
def cached_alembic_version():
    """nbgrader starts `alembic` to read this constant whenever it creates a gradebook."""
    if api := sys.modules.get("nbgrader.api"):  # importing it would delay the library's tests
        api.get_alembic_version = cache(api.get_alembic_version)


@pytest.fixture
def pooled_sandboxes(monkeypatch):
    monkeypatch.setattr("autograder.grading.grader.Sandbox", PooledSandbox)
