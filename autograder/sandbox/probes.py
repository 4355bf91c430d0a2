"""Prove at start-up that the sandbox denies what it must, and allows what answers need."""

import json
from pathlib import Path
from typing import NamedTuple

from autograder.sandbox.client import ProcessTerminatedError, Sandbox
from autograder.support.errors import GraderError

PROBE_TIMEOUT = 30
DENIED_OPERATIONS = {
    "reading outside files": "open({outside!r}).read()",
    "reading other submissions": "open({neighbour!r}).read()",
    "writing outside files": "open({outside!r}, 'a').write('x')",
    "using the network": "import socket; socket.socket().close()",
    "starting processes": "import os; os.fork() or os._exit(0)",
}


class ProbeReport(NamedTuple):
    missing_protections: list[str]  # keys of DENIED_OPERATIONS
    inaccessible_paths: list[str]


def probe_sandbox(sandbox: Sandbox) -> ProbeReport:
    """Try each operation in a child, on files created here."""
    directory = sandbox.directory
    paths = {"outside": directory / "probe", "neighbour": directory / "scratch" / "probe"}
    for path in paths.values():
        path.write_text("probe")
    arguments = {name: str(path) for name, path in paths.items()}
    denied = {name: code.format(**arguments) for name, code in DENIED_OPERATIONS.items()}
    # On some file systems, such as a Windows drive under WSL 2, Landlock's grants do not hold.
    required = {
        str(directory.parent): "open('probe', 'w').close(); open('probe').close()",
        **{
            str(root): f"open({str(sample)!r}, 'rb').close()"
            for root in (*sandbox.library_paths, *sandbox.readable_paths, directory / "bundle")
            if (sample := _find_sample_file(Path(str(root)), sandbox.private_paths))
        },
    }
    errors = _run_probes(sandbox, [*required.values(), *denied.values()])
    return ProbeReport(
        [name for name, code in denied.items() if errors.get(code) != "PermissionError"],
        [path for path, code in required.items() if code in errors],
    )


def _find_sample_file(root: Path, private_paths: list[Path]) -> Path | None:
    for parent, directories, names in root.walk():
        directories[:] = [name for name in directories if parent / name not in private_paths]
        for path in (parent / name for name in names):
            if path.is_file() and not path.is_symlink():
                return path
    return None


def _run_probes(sandbox: Sandbox, sources: list[str]) -> dict[str, str]:
    """Return the type of the exception that each failing source raises."""
    errors = {}
    with sandbox.start_process({}) as process:
        steps = [json.dumps(["run_cell", source, 1, False, [], False]) for source in sources]
        process.send_steps(steps, PROBE_TIMEOUT)
        try:
            for source in sources:
                while (event := process.read_event())[0] != "result":
                    if event[0] == "error":
                        errors[source] = event[1][0][1]
        except ProcessTerminatedError as error:
            raise GraderError(f"The sandbox ended during its probes ({error.cause}).") from error
    return errors
