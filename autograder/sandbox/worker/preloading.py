"""Load a large library in the fork server only once a submission mentions it.

Most answers need numpy alone, and forking takes longer the more memory is mapped. A name that
was not preloaded is still a lazy import, so the choice affects time and never a result.
"""

import contextlib
import importlib
import sys
import types
from typing import Any

from .lazy_imports import defer_imports

DEFERRED_PACKAGES = ("matplotlib", "neurona", "pandas", "scipy", "sklearn")
# Students import these themselves, and each child would otherwise load them again.
COMMON_MODULES = """
    matplotlib.pyplot pandas scipy.linalg scipy.optimize scipy.special scipy.stats tqdm
    sklearn.linear_model sklearn.metrics sklearn.model_selection sklearn.preprocessing
"""
# The first use of these builds a cache, which takes longer than a whole submission.
FIRST_USES = {
    "numpy": "import numpy.char, numpy.ma, numpy.random",
    "sklearn": "from sklearn.utils import check_array; check_array([[1.0]])",
    "pandas": "import pandas as pd; pd.to_datetime(pd.Series([' 2003-01-02']).str.strip())",
}


def warm_up_libraries() -> None:
    for package in FIRST_USES.keys() & sys.modules.keys():
        with contextlib.suppress(Exception):
            exec(FIRST_USES[package], {})


class Preloader:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        # Each module, with the words that a submission must contain for it to be loaded.
        self.modules = {module: set(module.split(".")) for module in COMMON_MODULES.split()}

    def run_imports(self, source: str) -> None:
        """Run a chapter's imports cell, making its imports of DEFERRED_PACKAGES lazy."""

        def is_deferred(importer: str, module: str) -> bool:
            package = module.partition(".")[0]
            # scikit-learn's experimental modules are imported for their side effects.
            if (
                importer != "__main__"
                or package not in DEFERRED_PACKAGES
                or "experimental" in module
            ):
                return False
            self.modules[module] = {package}
            return True

        with defer_imports(is_deferred):
            exec(source, self.namespace)

    def list_trigger_words(self) -> list[str]:
        return sorted(self._list_lazy_names().union(*self.modules.values()))

    def load(self, words: set[str]) -> None:
        """Load what `words` mention. A failure is left for the child to raise again."""
        for name in self._list_lazy_names() & words:
            with contextlib.suppress(Exception):
                self.namespace[name] = self.namespace[name].resolve()
        for module in [module for module, triggers in self.modules.items() if triggers <= words]:
            del self.modules[module]
            with contextlib.suppress(Exception):
                importlib.import_module(module)

    def _list_lazy_names(self) -> set[str]:
        values = self.namespace.items()
        return {name for name, value in values if type(value) is types.LazyImportType}
