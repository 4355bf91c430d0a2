"""A comment in each test cell, which Python's traceback quotes when the kernel is fresh.

In Colab no code of the course runs before the set-up cell, so only the cell's text can explain.
"""

import copy
import re

from autograder.course.cells import Notebook, get_tested_exercise

REMINDER = "  # NameError? ▶ Ejecutar todo · Run all"


def add_restart_reminders(notebook: Notebook) -> Notebook:
    """Return a copy of `notebook` with REMINDER after each test cell's call to `check`."""
    notebook = copy.deepcopy(notebook)
    for cell in filter(get_tested_exercise, notebook["cells"]):
        cell["source"] = re.sub(r"^check\(\w+\)$", rf"\g<0>{REMINDER}", cell["source"], flags=re.M)
    return notebook
