"""Read and validate `term.toml`."""

import math
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from autograder.course.layout import Course
from autograder.support.errors import UserError

POLICY_FILE = "term.toml"
IDENTITY_SETTINGS = ("same_student", "different_students")


@dataclass
class ChapterPolicy:
    """Students are named by id, e-mail or name, until `Policy.resolve_students`."""

    weight: float = 1
    due: date | None = None
    attempt: str = ""  # by default, the term's
    extensions: dict[str, date] = field(default_factory=dict)
    handed_in: dict[str, date] = field(default_factory=dict)
    excused: list[str] = field(default_factory=list)
    grades: dict[str, float] = field(default_factory=dict)  # on the term's scale
    partial_credit: dict[str, dict[str, float]] = field(default_factory=dict)  # exercise, mistake
    senders: dict[str, str | list[str]] = field(default_factory=dict)


@dataclass
class Policy:
    scale: float = 100
    decimals: int = 0
    decimal_mark: str = "."
    late_percent_per_day: float = 0
    timezone: str = ""
    attempt: str = "latest"
    drop_lowest: int = 0
    joined: dict[str, Any] = field(default_factory=dict)  # the first chapter's name, or a date
    dropped: list[str] = field(default_factory=list)
    groups: dict[str, list[str]] = field(default_factory=dict)
    same_student: list[list[str]] = field(default_factory=list)
    different_students: list[list[str]] = field(default_factory=list)
    chapters: dict[str, ChapterPolicy] = field(default_factory=dict)

    def get_chapter(self, name: str) -> ChapterPolicy:
        return self.chapters.get(name) or ChapterPolicy()

    def uses_best_attempt(self, chapter: str) -> bool:
        return (self.get_chapter(chapter).attempt or self.attempt) == "best"

    def convert_to_utc(self, moment: date) -> datetime:
        """A date without a time means the end of that day."""
        if not isinstance(moment, datetime):
            moment = datetime.combine(moment, time.max)
        if self.timezone and moment.tzinfo is None:
            moment = moment.replace(tzinfo=ZoneInfo(self.timezone))
        return moment.astimezone(UTC)

    def resolve_students(self, chapter: str, find_id: Callable[[str], str]) -> Policy:
        """Return a copy for `chapter` alone, in which every student is named by id."""

        def resolve_keys[Value](table: dict[str, Value]) -> dict[str, Value]:
            return {find_id(reference): value for reference, value in table.items()}

        rules = self.get_chapter(chapter)
        rules = replace(
            rules,
            extensions=resolve_keys(rules.extensions),
            handed_in=resolve_keys(rules.handed_in),
            grades=resolve_keys(rules.grades),
            excused=list(map(find_id, rules.excused)),
        )
        dropped = list(map(find_id, self.dropped))
        return replace(
            self, joined=resolve_keys(self.joined), dropped=dropped, chapters={chapter: rules}
        )


def load_policy(course: Course) -> Policy:
    path = course.root / POLICY_FILE
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        for name in IDENTITY_SETTINGS:
            settings[name] = _pop_pairs(settings, name)
        policy = Policy(**_validate_settings(Policy, settings))
        chapters = settings.get("chapters", {})
        policy.chapters = {
            course.find_chapter(name).name: ChapterPolicy(
                **_validate_settings(ChapterPolicy, table)
            )
            for name, table in chapters.items()
        }
        if len(policy.chapters) < len(chapters):
            raise ValueError("a chapter is there twice, under two of its names")
        for student, start in policy.joined.items():
            if not isinstance(start, date):
                policy.joined[student] = course.find_chapter(str(start)).name
    except (ValueError, UserError) as error:
        raise UserError(f"{path}: {str(error).rstrip('.')}.") from error
    return policy


def _pop_pairs(table: dict[str, Any], name: str) -> list[Any]:
    """Collect the setting from every table: TOML puts an appended line in the last one."""
    pairs = table.pop(name, [])
    is_one_pair = pairs and not _is_list_of(lambda item: isinstance(item, list))(pairs)
    nested = [_pop_pairs(value, name) for value in table.values() if isinstance(value, dict)]
    return sum(nested, [pairs] if is_one_pair else pairs)


type Predicate = Callable[[Any], bool]


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < math.inf


def _is_instance_of(*types: type) -> Predicate:
    return lambda value: isinstance(value, types)


def _is_list_of(is_valid: Predicate) -> Predicate:
    return lambda items: isinstance(items, list) and all(map(is_valid, items))


def _is_table_of(is_valid: Predicate) -> Predicate:
    return lambda table: isinstance(table, dict) and all(map(is_valid, table.values()))


_is_date, _is_student_list = _is_instance_of(date), _is_list_of(_is_instance_of(str))
DATE = "a date such as 2027-03-15T23:59:00, with no quotation marks"
AMOUNT = _is_amount, "a number, 0 or more"
STUDENTS = _is_student_list, 'a list of students, such as ["ana@example.edu"]'
DATES = _is_table_of(_is_date), f"a table that gives each student {DATE}"
PAIRS = (
    _is_list_of(lambda pair: _is_student_list(pair) and len(pair) > 1),
    'a list of pairs, such as [["ana@example.edu", "a.paz@example.edu"]]',
)
VALIDATORS: dict[str, tuple[Predicate, str]] = {
    "scale": (lambda value: _is_amount(value) and value > 0, "a number above zero"),
    "decimals": (lambda value: type(value) is int and 0 <= value <= 6, "a whole number, 0 to 6"),
    "decimal_mark": (lambda value: value in (".", ","), '"." or ","'),
    "late_percent_per_day": AMOUNT,
    "timezone": (lambda name: str(name) in available_timezones(), "a name such as 'America/Lima'"),
    "attempt": (lambda value: value in ("latest", "best"), '"latest" or "best"'),
    "drop_lowest": (lambda value: type(value) is int and value >= 0, "a whole number, 0 or more"),
    "joined": (
        _is_table_of(_is_instance_of(str, int, date)),
        "a table that gives each student a chapter or a date",
    ),
    "dropped": STUDENTS,
    "groups": (_is_table_of(_is_student_list), "a table that gives each group a list of students"),
    "same_student": PAIRS,
    "different_students": PAIRS,
    "chapters": (_is_table_of(_is_instance_of(dict)), "tables such as [chapters.03-gradient]"),
    "weight": AMOUNT,
    "due": (_is_date, DATE),
    "extensions": DATES,
    "handed_in": DATES,
    "excused": STUDENTS,
    "grades": (_is_table_of(_is_amount), "a table that gives each student a grade, 0 or more"),
    "partial_credit": (
        _is_table_of(_is_table_of(_is_amount)),
        "a table such as { derivative.divide_by_h = 0.5 }, with no quotation marks",
    ),
    "senders": (
        _is_table_of(lambda value: isinstance(value, str) or _is_student_list(value)),
        "a table that gives each sender a student, or a list of them",
    ),
}


def _validate_settings(kind: Any, settings: dict[str, Any]) -> dict[str, Any]:
    known = [setting.name for setting in fields(kind)]
    for name, value in settings.items():
        if name not in known and name in VALIDATORS:
            position = "under a" if kind is Policy else "above the first"
            raise ValueError(f"{name} belongs {position} [chapters.…] line")
        if name not in known:
            raise ValueError(f"{name} is not a setting here; there are: {', '.join(known)}")
        is_valid, description = VALIDATORS[name]
        if not is_valid(value):
            raise ValueError(f"{name} must be {description}")
    return settings
