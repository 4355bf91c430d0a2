"""Start JupyterLab with a temporary configuration for a learner."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from autograder import PACKAGE
from autograder.support.filesystem import replace_file
from neurona.session.fresh_kernel import read_notebook_language

NBGRADER_EXTENSIONS = ["formgrader", "validate_assignment", "assignment_list", "course_list"]
LOCALES = {"es": "es_ES"}  # of the language packs in pyproject.toml; English needs none
# The titles that a language pack leaves in English. The course's messages name the Run menu.
MENU_LABELS = {"es": {"jp-mainmenu-run": "Ejecutar", "jp-mainmenu-tabs": "Pestañas"}}
LAB_EXTENSIONS_DIRECTORY = PACKAGE / "cli" / "labextensions"
KERNEL_STARTUP_TEMPLATE = PACKAGE / "templates" / "kernel_startup.txt"


def build_jupyter_config(directory: Path, language: str, *, is_first_start: bool) -> dict[str, Any]:
    """Return Jupyter's config files by name. They disable nbgrader's interface for instructors."""
    extensions = {f"nbgrader.server_extensions.{name}": False for name in NBGRADER_EXTENSIONS}
    lab_app: dict[str, Any] = {"extra_labextensions_path": [str(LAB_EXTENSIONS_DIRECTORY)]}
    # On later starts, JupyterLab restores the notebooks that were open.
    for path in directory.glob("00-*.ipynb") if is_first_start else []:
        if read_notebook_language(path) == language:
            lab_app["default_url"] = f"/lab/tree/{quote(path.name)}"
    menus = [{"id": key, "label": label} for key, label in MENU_LABELS.get(language, {}).items()]
    return {
        "jupyter_server_config.json": {"ServerApp": {"jpserver_extensions": extensions}},
        "jupyter_lab_config.json": {"LabApp": lab_app},
        "labconfig/page_config.json": {"disabledExtensions": {"@jupyter/nbgrader": True}},
        "labconfig/default_setting_overrides.json": {
            "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
            "@jupyterlab/mainmenu-extension:plugin": {"menus": menus},
            "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
            "@jupyterlab/translation-extension:plugin": {"locale": LOCALES.get(language, "en")},
        },
    }


def run_jupyterlab(directory: Path, config: dict[str, Any], options: tuple[str, ...]) -> int:
    """Serve `directory` with the files in `config`, and return JupyterLab's exit status."""
    with tempfile.TemporaryDirectory(prefix="neurona-lab-") as config_directory:
        for name, content in config.items():
            replace_file(Path(config_directory, name), json.dumps(content))
        startup_path = Path(config_directory, "kernel_startup.py")
        replace_file(startup_path, KERNEL_STARTUP_TEMPLATE.read_bytes())
        config_paths = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), config_directory])
        environment = os.environ | {
            "JUPYTER_CONFIG_PATH": os.pathsep.join(config_paths),
            "PYTHONSTARTUP": str(startup_path),
            "NEURONA_USER_PYTHONSTARTUP": os.environ.get("PYTHONSTARTUP", ""),
        }
        command = [sys.executable, "-m", "jupyterlab", *options]
        with subprocess.Popen(command, cwd=directory, env=environment) as process:
            while True:
                try:
                    return process.wait()
                except KeyboardInterrupt:  # JupyterLab receives it too, and asks whether to stop
                    continue
