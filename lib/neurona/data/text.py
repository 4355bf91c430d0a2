"""Text normalisation, with no dependency beyond the standard library."""

import unicodedata


def fold_text(text: str) -> str:
    """Remove case and accents: "Huánuco" -> "huanuco"."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
