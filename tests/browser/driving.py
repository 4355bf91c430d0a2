"""Jupyter servers on loopback that share nothing with the user's own, and a notebook to drive."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect

TIMEOUT_SECONDS = 120  # only a failure waits this long
NEURONA = [sys.executable, "-c", "from autograder.cli.main import main; main()"]
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.expose_app_in_browser=True",
    # The next three would access the internet.
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
]
CHROMIUM_OPTIONS = [
    "--disable-background-networking",
    # The formgrader's pages request scripts from a CDN.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
ISOLATED_DIRECTORY_VARIABLES = [
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "IPYTHONDIR",
]


def run_neurona(*arguments, cwd):
    result = subprocess.run([*NEURONA, *arguments], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@contextlib.contextmanager
def start_server(command, cwd, home):
    """Start a Jupyter server, and yield a function from a path to its URL."""
    directories = {name: str(home / name.lower()) for name in ISOLATED_DIRECTORY_VARIABLES}
    log = home / "server.log"
    home.mkdir(exist_ok=True)
    with log.open("w") as output:
        server = psutil.Popen(
            [*command, *SERVER_OPTIONS],
            cwd=cwd,
            env=os.environ | directories,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        server_info = _wait_for_server_info(server, Path(directories["JUPYTER_RUNTIME_DIR"]), log)
        yield lambda path: f"{server_info['url']}{path}?token={server_info['token']}"
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in [server, *server.children(recursive=True)]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


def _wait_for_server_info(server, runtime, log):
    """Return the URL and token that the server writes to `runtime` once it listens."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with contextlib.suppress(ValueError):  # partially written
                return json.loads(path.read_text())
        with contextlib.suppress(psutil.TimeoutExpired):
            server.wait(0.05)
    raise AssertionError(f"The server did not start:\n{log.read_text()}")


class Notebook:
    """The notebook open in JupyterLab. Cells are addressed by id, which the page does not show."""

    PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page, name):
        """Wait until the file `name` is the current widget, and its kernel is ready."""
        session = f"{self.PANEL}?.sessionContext?.session"
        is_ready = f"name => {session}?.path === name && {session}.kernel?.status === 'idle'"
        page.wait_for_function(is_ready, arg=name)
        self.page, self.panel = page, page.locator(f"#{page.evaluate(f'{self.PANEL}.id')}")

    def get_cell(self, cell_id):
        """Scroll the cell into view first, since JupyterLab renders only visible cells."""
        index = self.page.evaluate(
            f"""async id => {{
                const notebook = {self.PANEL}.content;
                const index = notebook.widgets.findIndex(cell => cell.model.id === id);
                await notebook.scrollToItem(index, "center");
                return index;
            }}""",
            cell_id,
        )
        assert index >= 0, f"no cell {cell_id}"
        return self.panel.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def get_output(self, cell_id):
        return self.get_cell(cell_id).locator(".jp-OutputArea")

    def click_menu_item(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def run_all(self, last="check-all", menu=("Run", "Run All Cells")):
        self.click_menu_item(*menu)
        self.page.wait_for_function(
            f"id => {self.PANEL}.content.widgets.find(c => c.model.id === id).model.executionCount",
            arg=last,
        )

    def run_cell(self, cell_id, code=None):
        """Run a cell from the keyboard, having typed `code` over it if there is any."""
        cell = self.get_cell(cell_id)
        cell.locator(".cm-content").click()
        self._type_and_run(cell, code)

    def run_below(self, cell_id, code):
        """Add a cell under this one and run `code` in it. Return the new cell's output."""
        self.get_cell(cell_id).locator(".jp-InputPrompt").click()
        self.panel.get_by_role("button", name="Insert a cell below (B)").first.click()
        cell = self.panel.locator(".jp-Cell.jp-mod-active")
        expect(cell.locator(".jp-InputPrompt")).to_have_text("[ ]:")
        cell.locator(".cm-content").click()
        self._type_and_run(cell, code)
        return cell.locator(".jp-OutputArea")

    def _type_and_run(self, cell, code):
        expect(cell.locator(".cm-content")).to_be_focused()
        if code is not None:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Control+Enter")

    def restart_kernel(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.restartKernel()")

    def save(self):
        def is_save_request(response):
            return response.request.method == "PUT" and "/api/contents/" in response.url

        with self.page.expect_response(is_save_request) as saved:
            self.page.keyboard.press("ControlOrMeta+s")
        assert saved.value.ok
