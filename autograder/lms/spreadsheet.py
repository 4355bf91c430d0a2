"""Write a CSV file that Excel opens correctly, and in which no text becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from autograder.support.filesystem import replace_file
from autograder.support.templating import format_number
from neurona.i18n import Text

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
HARMLESS = re.compile(r"-|-?\d+([.,]\d+)?")  # Moodle's empty value, and a number


def write_csv(
    path: Path, rows: Iterable[Sequence[Any]], language: str, decimal_mark: str = "."
) -> Path:
    """With a decimal comma, the delimiter is a semicolon, as Excel then expects."""

    def format_cell(value: Any) -> str:
        if isinstance(value, Decimal | float):
            return format_number(value, decimal_mark)
        text = value.localize(language).replace("`", "") if isinstance(value, Text) else value
        text = "" if text is None else str(text)
        return "'" + text if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text

    content = io.StringIO()
    writer = csv.writer(content, delimiter=";" if decimal_mark == "," else ",")
    writer.writerows(map(format_cell, row) for row in rows)
    replace_file(path, "\ufeff" + content.getvalue())  # without the BOM, Excel misreads UTF-8
    return path
