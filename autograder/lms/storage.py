"""The versioned JSON files under `lms/`."""

import json
from pathlib import Path
from typing import Any

from autograder.course.layout import Chapter, Course
from autograder.support.errors import UserError
from autograder.support.filesystem import update_file

FORMAT = 2


def get_lms_directory(chapter: Chapter) -> Path:
    return chapter.course.root / "lms" / chapter.name


def load_json(path: Path) -> dict[str, Any]:
    """Return an empty dict if `path` does not exist."""
    try:
        content = json.loads(path.read_bytes())
        version = content.pop("format")
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{path} is damaged ({error!r}): restore it from a backup.") from error
    if version != FORMAT:
        raise UserError(
            f"{path} has format {version}, and this Neurona reads format {FORMAT}: use the "
            "release that wrote it."
        )
    return content


def serialize_json(**content: Any) -> str:
    return json.dumps({"format": FORMAT} | content, default=vars, ensure_ascii=False)


def save_json(path: Path, **content: Any) -> None:
    update_file(path, serialize_json(**content))


def has_current_format(course: Course) -> bool:
    """The roster is written first and migrated last, so it stands for the whole directory."""
    path = course.root / "lms" / "roster.json"
    if path.exists():
        return not path.read_bytes().lstrip().startswith(b"[")
    return not any(course.root.glob("lms/*/attempts.json"))
