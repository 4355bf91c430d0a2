"""Run a notebook in a real kernel.

NEURONA_TEST_PYTHON names another interpreter for the kernel, such as one with Colab's versions.
"""

import os
import sys
from unittest import mock

import nbformat
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import local_provisioner
from nbclient import NotebookClient

from forkserver import ForkServer

KERNEL_PYTHON = os.environ.get("NEURONA_TEST_PYTHON", sys.executable)
KERNEL_SERVER = ForkServer("""
import os
os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"  # as ipykernel sets it
import ipykernel.kernelapp, matplotlib.pyplot, matplotlib.backends.backend_agg, pandas
import sklearn.ensemble, sklearn.linear_model, sklearn.metrics, sklearn.neural_network
pandas.options.display.max_columns = 20  # its default when imported in a kernel
""")


def use_forked_kernels():
    """Return a context in which this interpreter's kernels start with the libraries imported."""
    launch_new_kernel = local_provisioner.launch_kernel

    def launch_kernel(command, **options):
        if command[0] != sys.executable:
            return launch_new_kernel(command, **options)
        arguments = command[command.index("-m") :]
        return KERNEL_SERVER.start_process(arguments, options["cwd"], options["env"])

    return mock.patch.object(local_provisioner, "launch_kernel", launch_kernel)


def run_in_kernel(notebook, directory, **options):
    """Return a copy of `notebook` with the outputs of running it in `directory`."""
    manager = AsyncKernelManager(transport="ipc", ip=str(directory.parent / directory.name[-9:]))
    argv = [KERNEL_PYTHON, "-m", "ipykernel", "-f", "{connection_file}"]
    manager._kernel_spec = KernelSpec(argv=argv)
    notebook = nbformat.from_dict(notebook)
    resources = {"metadata": {"path": str(directory)}}
    client = NotebookClient(
        notebook, km=manager, resources=resources, shutdown_kernel="immediate", **options
    )
    with use_forked_kernels():
        client.execute(cleanup_kc=True)
    return notebook
