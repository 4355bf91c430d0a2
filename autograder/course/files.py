"""List and hash the files of a submission, or of a chapter's source directory."""

import fnmatch
import hashlib
import os
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from autograder.settings import MEGABYTE, RESULT_FILE, Limits

type Files = dict[str, Path]  # by their path inside the directory

# Files that operating systems and tools generate. Other dot files may belong to an assignment.
IGNORED_PATTERNS = (
    *("._*", ".DS_Store", ".git", ".ipynb_checkpoints", ".venv", ".*.draft"),
    *("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", RESULT_FILE),
)
ZIP_DIRECTORY = re.compile(r"[^/]*\.zip/", re.IGNORECASE)  # as a download is unpacked
NBGRADER_FILES = ["timestamp.txt", "submission_secret.txt"]  # they are copied along with a grade


def is_ignored(name: str, patterns: Iterable[str] = ()) -> bool:
    return bool(_compile_patterns((*IGNORED_PATTERNS, *patterns)).match(name))


@cache
def _compile_patterns(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def list_files(directory: Path, ignore: Iterable[str] = (), *, follow_links: bool = False) -> Files:
    """Raise OSError for an unreadable directory.

    Symbolic links are skipped unless `follow_links`: a student's could point at the solutions.
    """
    files = {}

    def raise_unless_missing(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for parent, directories, names in os.walk(directory, True, raise_unless_missing, follow_links):
        directories[:] = sorted(
            name
            for name in directories
            if not is_ignored(name, ignore)
            if not (
                follow_links and Path(parent).resolve().is_relative_to(Path(parent, name).resolve())
            )
        )
        for path in (Path(parent, name) for name in sorted(names) if not is_ignored(name, ignore)):
            if path.is_file() and (follow_links or not path.is_symlink()):
                files[path.relative_to(directory).as_posix()] = path
    return files


def hash_files(files: Files) -> str:
    digest = hashlib.sha256()
    for name, path in files.items():
        with path.open("rb") as file:
            digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def hash_submission(directory: Path, ignore: Iterable[str] = ()) -> str:
    """Hash a student's files, without those in which nbgrader records a submission's time."""
    files = list_files(directory, ignore)
    return hash_files({name: files[name] for name in sorted(files) if name not in NBGRADER_FILES})


def rebase_files(files: Files, notebook_files: list[str]) -> Files:
    """Add each file under the name that it had beside a notebook, before both were zipped."""
    rebased = dict(files)
    for directory in {posixpath.dirname(ZIP_DIRECTORY.sub("", name)) for name in notebook_files}:
        for name, path in files.items():
            unzipped = ZIP_DIRECTORY.sub("", name)
            rebased.setdefault(unzipped.removeprefix(f"{directory}/"), path)
    return rebased


def select_auxiliary_files(files: Files, limits: Limits) -> Files:
    """Return the student's files other than notebooks, while they fit the size limit."""
    selected, remaining_bytes = {}, limits.submission_megabytes * MEGABYTE
    for name, path in files.items():
        if not name.lower().endswith(".ipynb") and (size := path.stat().st_size) <= remaining_bytes:
            selected[name], remaining_bytes = path, remaining_bytes - size
    return selected
