"""Localised messages and labels."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Locale:
    """The language of the open notebook, and its figure labels keyed by their English."""

    language: str = "en"
    labels: dict[str, str] = field(default_factory=dict)


current_locale = Locale()


class Text(dict[str, str]):
    """One message in several languages: `Text(en="Right.", es="Correcto.")`."""

    def localize(self, language: str) -> str:
        return self.get(language) or next(iter(self.values()))

    def format(self, **values: Any) -> "Text":
        """Fill in the {fields}; a value that is itself a Text follows each language."""

        def format_in(language: str) -> str:
            fields = {
                k: v.localize(language) if isinstance(v, Text) else v for k, v in values.items()
            }
            return self[language].format(**fields)

        return Text({language: format_in(language) for language in self})

    def __str__(self) -> str:
        return self.localize(current_locale.language)


def tr(english: str, *values: Any) -> str:
    """A label in the notebook's language, with `values` in its {} fields."""
    label = current_locale.labels.get(english, english)
    return label.format(*values) if values else label


def say(english: str, *values: Any) -> None:
    """Print a sentence in the notebook's language, with `values` in its {} fields."""
    print(tr(english, *values))
