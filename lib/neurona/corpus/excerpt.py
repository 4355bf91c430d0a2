"""Load the excerpt: distinct sentences from chapters 1 to 12, in lower case and shuffled once.

It does not follow later edits of the chapters, so results stay reproducible. The text files are
in `templates/` because a notebook's bundle includes that directory.
"""

from importlib.resources import files

from neurona.i18n import current_locale

LANGUAGES = ("en", "es")


def load_sentences(language: str | None = None) -> list[str]:
    """Return the sentences in `language`: by default the notebook's, or else English."""
    if language is None:
        language = current_locale.language if current_locale.language in LANGUAGES else "en"
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    path = files("neurona.corpus") / "templates" / f"{language}.txt"
    return path.read_text("utf-8").splitlines()


def load_text_splits(language: str | None = None) -> tuple[str, str, str]:
    """Return the training, validation and test texts: 80%, 10% and 10% of the sentences."""
    sentences = load_sentences(language)
    validation_start, test_start = len(sentences) * 8 // 10, len(sentences) * 9 // 10
    return (
        " ".join(sentences[:validation_start]),
        " ".join(sentences[validation_start:test_start]),
        " ".join(sentences[test_start:]),
    )
