"""The instructor's side of Neurona: exercise declarations, releasing and grading."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel includes the chapters in the package; a checkout has them in its parent directory.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
LANGUAGES = sorted(directory.name for directory in (BUNDLED / "release").glob("??"))
