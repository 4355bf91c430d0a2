"""Compare people's names and column titles, ignoring case, accents and punctuation."""

import re
from functools import lru_cache

from neurona.data.text import fold_text


@lru_cache(maxsize=2**14)
def normalize_words(text: str) -> str:
    """Map "Muñoz,  Ana" to "munoz ana"."""
    return " ".join(re.findall(r"[^\W_]+", fold_text(text)))


def slugify_name(name: str) -> str:
    return normalize_words(name).replace(" ", "")


def list_name_slugs(name: str) -> set[str]:
    """Return the slug of each rotation of the words, since surnames may come first."""
    words = normalize_words(name).split()
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def are_names_compatible(name: str, other: str) -> bool:
    """Return whether they share two words, or all of one's words. An empty name matches any."""

    def is_contained(part: str, whole: str) -> bool:
        words, slug = normalize_words(part).split(), slugify_name(whole)
        return sum(word in slug for word in words) >= min(2, len(words))

    return is_contained(name, other) or is_contained(other, name)
