"""Reuse the sandbox's fork server across commands, in tests whose subject is not the sandbox.

Starting the server is three quarters of the processor time of grading a small class. Each
submission still runs in its own confined child.
"""

import atexit
from contextlib import ExitStack

from autograder.sandbox.client import Sandbox

RUNNING_SANDBOXES = {}


class PooledSandbox(ExitStack):
    """A proxy for the running Sandbox that has the same arguments and the same bundle."""

    def __init__(self, warm_up, limits, private_paths, readable_paths, disabled_reason):
        super().__init__()
        self.arguments = warm_up, limits, private_paths, readable_paths, disabled_reason
        # A course's private paths only subtract from `readable_paths`, which is in the key.
        self.key = repr([warm_up, limits, readable_paths, disabled_reason])
        self.sandbox = None

    def load_bundle(self, *first_cells):
        key = self.key, *first_cells
        if key not in RUNNING_SANDBOXES:
            sandbox = Sandbox(*self.arguments)
            atexit.register(sandbox.close)
            sandbox.load_bundle(*first_cells)
            sandbox.wait_until_ready()
            RUNNING_SANDBOXES[key] = sandbox
        self.sandbox = RUNNING_SANDBOXES[key]

    def wait_until_ready(self):
        """`load_bundle` has already waited."""

    def __getattr__(self, name):
        return getattr(self.sandbox, name)
