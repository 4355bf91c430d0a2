"""Directories that are built once per test run, and shared by all of its xdist workers."""

import os
import shutil
from pathlib import Path

from filelock import FileLock

CACHE_VARIABLE = "NEURONA_TEST_CACHE"  # set by conftest.py, and inherited by the workers


def get_shared_directory(name, build):
    """Return the directory `name`, created by `build(directory)`. Callers must not modify it."""
    directory = Path(os.environ[CACHE_VARIABLE], name)
    marker = directory.with_name(f"{name}.complete")
    with FileLock(f"{directory}.lock"):
        if not marker.exists():
            shutil.rmtree(directory, ignore_errors=True)  # left by a build that failed
            build(directory)
            marker.touch()
    return directory
