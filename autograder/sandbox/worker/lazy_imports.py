"""Make other people's import statements lazy, where loading them all would take too long."""

import contextlib
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def defer_imports(is_deferred: Callable[[str, str], bool] = lambda *_: False) -> Iterator[None]:
    """In this block, a top-level import is lazy if `is_deferred(importer, module)` is true."""

    def filter_import(importer: str | None, module: str, names: tuple[str, ...] | None) -> bool:
        # scikit-learn spends a third of its start-up on scipy.stats, which it rarely calls.
        is_statistics = "scipy.stats" in (module, *(f"{module}.{name}" for name in names or ()))
        is_sklearn = (importer or "").startswith("sklearn.")
        return (is_sklearn and is_statistics) or is_deferred(importer or "", module)

    sys.set_lazy_imports_filter(filter_import)
    sys.set_lazy_imports("all")
    try:
        yield
    finally:
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)
