"""Turn a download's files into attempts, and store those that are new."""

import hashlib
import re
import shutil
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autograder.course.files import NBGRADER_FILES, Files, hash_files
from autograder.grading.assignment import AssignmentSpec, load_assignment_specs
from autograder.grading.submission import find_notebooks
from autograder.lms.attempts import Account, Attempt, AttemptStore, get_account
from autograder.lms.formats import FORMATS
from autograder.lms.formats.base import Sender
from autograder.settings import Limits
from autograder.support.parallel import map_in_processes, map_in_threads


class FileSet(NamedTuple):
    """An attempt's files, before they are read."""

    senders: dict[str, Sender]  # by path in the download
    download_paths: dict[str, str]  # by the name that each file is stored under
    files: Files  # by the same names
    digest: str

    @property
    def sender(self) -> Sender:
        return next(iter(self.senders.values()))


def group_files(download: Files, senders: dict[str, Sender]) -> list[FileSet]:
    groups: defaultdict[tuple[Account, str], dict[str, Sender]] = defaultdict(dict)
    for path, sender in sorted(senders.items(), key=lambda item: (item[1].attachment, item[0])):
        groups[get_account(sender), sender.time][path] = sender

    def create_file_set(own: dict[str, Sender]) -> FileSet:
        paths = dict(zip(_sanitize_names([s.file for s in own.values()]), own, strict=True))
        files = {name: download[paths[name]] for name in sorted(paths)}
        return FileSet(own, paths, files, hash_files(files))

    attempts = [
        attempt
        for ((lms, _, _), _), group in groups.items()
        for attempt in FORMATS[lms].split_attempts(group)
    ]
    return map_in_threads(create_file_set, attempts)


def store_new_attempts(
    store: AttemptStore,
    file_sets: list[FileSet],
    downloaded_at: float,
    get_sheet_time: Callable[[Sender], str],
) -> list[Attempt]:
    """Move the files of each new attempt into `store`, and return those attempts."""
    by_account, by_student = store.group_by_account(), store.group_by_student()
    present = {(get_account(file_set.sender), file_set.digest) for file_set in file_sets}

    def is_new(file_set: FileSet) -> bool:
        sender, history = file_set.sender, by_account[get_account(file_set.sender)]
        copies = [attempt for attempt in history if attempt.digest == file_set.digest]
        if not copies or sender.time:
            return all(copy.time != sender.time for copy in copies)
        # A known file is a new attempt only if its sender has gone back to it.
        if copies[-1].student_ids:
            history = by_student[copies[-1].student_ids[0]]
        last, time = history[-1], get_sheet_time(sender)
        if time and last.time and time != last.time:
            is_later = time > last.time and downloaded_at >= last.downloaded_at
        else:
            is_later = downloaded_at > last.downloaded_at
        return is_later and (get_account(last.sender), last.digest) not in present

    new_sets = list(filter(is_new, file_sets))
    for file_set in file_sets:
        for attempt in by_account[get_account(file_set.sender)]:
            if attempt.digest == file_set.digest and downloaded_at > attempt.downloaded_at:
                attempt.last_seen_time = max(
                    attempt.last_seen_time, get_sheet_time(file_set.sender)
                )
    specs, limits = load_assignment_specs(store.chapter), store.chapter.course.limits
    attempts = map_in_processes(partial(_read_attempt, specs, limits), new_sets)
    labels = {attempt.label: attempt.digest for attempt in store.attempts}
    # Plain files carry no time, so a student's fullest one is stored last, and counts.
    pairs = sorted(
        zip(attempts, new_sets, strict=True),
        key=lambda pair: (pair[0].answer_count or 0) * (pair[0].sender.lms == "plain"),
    )
    for attempt, file_set in pairs:
        # Another file of the same name, such as Untitled0.ipynb, may be another student's.
        while (
            attempt.sender.lms == "plain"
            and labels.get(attempt.label, attempt.digest) != attempt.digest
        ):
            attempt.label += " (again)"
        attempt.number, attempt.downloaded_at = len(store.attempts) + 1, downloaded_at
        store.attempts.append(attempt)
        fill_directory(store.get_files_directory(attempt), file_set.files, shutil.move)
    return [attempt for attempt, _ in pairs]


def fill_directory(directory: Path, files: Files, transfer: Callable[[Path, Path], object]) -> None:
    shutil.rmtree(directory, ignore_errors=True)  # left by an interrupted run
    for name, path in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        transfer(path, directory / name)


def _read_attempt(specs: list[AssignmentSpec], limits: Limits, file_set: FileSet) -> Attempt:
    notebooks, reasons = find_notebooks(file_set.files, specs, limits)
    best = max(notebooks.values(), key=lambda notebook: notebook.answer_count, default=None)
    sender = file_set.sender
    attempt = Attempt(
        sender=file_set.senders[file_set.download_paths[best.submitted.file]] if best else sender,
        label=f"{sender.name} {sender.key}".strip(),
        digest=file_set.digest,
        content_digest=hash_content(
            file_set.files,
            {n.submitted.file: n.submitted.join_sources() for n in notebooks.values()},
        ),
        files={path: reasons.get(name) for name, path in file_set.download_paths.items()},
        answer_count=best.answer_count if best else None,
        time=sender.time,
    )
    if best:
        attempt.typed_name, attempt.typed_email = best.submitted.parse_identity()
    return attempt


def hash_content(files: Files, sources: dict[str, str]) -> str:
    """Hash what can change a grade: the notebooks' `sources`, and the files that code can use.

    So a notebook that was only renamed, run again or sent with a PDF is identical content.
    """
    auxiliary = {
        name: path
        for name, path in files.items()
        if not sources or (name not in sources and not re.search(r"\.(ipynb|pdf|html)$", name))
        if not sources or not re.search(r"_\d{4}(-\d\d){5}\.txt$", name)  # an LMS's receipt
    }
    content = "\0".join([*sorted(sources.values()), hash_files(auxiliary)])
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()


def _sanitize_names(paths: list[str]) -> list[str]:
    """Return distinct names that every file system accepts, and none that nbgrader trusts."""
    names: dict[str, str] = {}
    directories = {
        path.lower().rsplit("/", depth)[0]
        for path in paths
        for depth in range(1, path.count("/") + 1)
    }
    for path in paths:
        parts = [re.sub(r'[\x00-\x1f<>:"|?*]', "_", p)[-60:].strip(". ") for p in path.split("/")]
        name = "/".join(part or "_" for part in parts[-6:])
        while (
            name.lower() in names or name.lower() in directories or name.lower() in NBGRADER_FILES
        ):
            name += "~"
        names[name.lower()] = name
    return list(names.values())
