"""Parse dates and times written in English or Spanish. Uses the standard library only."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

SPANISH_MONTHS = (
    *("enero", "febrero", "marzo", "abril", "mayo", "junio", "julio"),
    *("agosto", "septiembre", "octubre", "noviembre", "diciembre"),
)
ENGLISH_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTH_NUMBERS = {"setiembre": 9, "set": 9, "sept": 9} | {
    spelling: number
    for names in (SPANISH_MONTHS, ENGLISH_MONTHS)
    for number, name in enumerate(names, start=1)
    for spelling in (name, name[:3])
}
_IGNORED_WORDS = {"", "de", "del", "of", "at", "a", "la", "las"}
_WEEKDAY = re.compile(
    r"^([^\d,]+,"  # any language, if a comma follows
    r"|(lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo"
    r"|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)\b)"
)
_ORDINAL_SUFFIX = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_TIME = (
    r"(?P<hour>\d{1,3})(?=:| ?[ap])(:(?P<minute>[0-5]\d)(:(?P<second>[0-5]\d([.,]\d+)?))?)?"
    r" ?((?P<meridiem>[ap])\.? ?m\.?|h(rs?|oras)?\.?)?"
)
_TIME_ONLY = re.compile(_TIME)
_TIME_SUFFIX = re.compile(rf"[t ,]{_TIME} ?(?P<zone>z|utc|gmt|[+-]([01]\d|2[0-3]):?[0-5]\d)?$")


class ParsedDate(NamedTuple):
    """`dates` maps each valid value of day_first to its date; it is empty for a non-date."""

    dates: dict[bool, date]
    time_of_day: time | None = None


def parse_date(text: str) -> ParsedDate:
    """Parse "2025-03-09", "09/03/2025 10:30", "domingo, 9 de marzo de 2025, 1:12 p. m."."""
    text, time_of_day = " ".join(text.lower().split()), None
    if match := _TIME_SUFFIX.search(text):
        offset = _convert_to_timedelta(match)
        if offset is None or offset.days:
            return ParsedDate({})
        zone = re.sub("z|utc|gmt", "Z", match["zone"] or "")
        time_of_day = time.fromisoformat(f"{(datetime.min + offset).time()}{zone}")
        text = text[: match.start()]
    return ParsedDate(_list_date_candidates(text), time_of_day)


def parse_time(text: str) -> timedelta | None:
    """Parse "14:30" or "2:30 p. m." into the time since midnight, or "36:15:00" as a duration."""
    match = _TIME_ONLY.fullmatch(" ".join(text.lower().split()))
    return _convert_to_timedelta(match) if match else None


def _convert_to_timedelta(match: re.Match[str]) -> timedelta | None:
    hour = int(match["hour"])
    if match["meridiem"]:
        if hour > 12:
            return None
        hour = hour % 12 + (12 if match["meridiem"] == "p" else 0)
    seconds = float((match["second"] or "0").replace(",", "."))
    return timedelta(hours=hour, minutes=int(match["minute"] or 0), seconds=seconds)


def _list_date_candidates(text: str) -> dict[bool, date]:
    text = _ORDINAL_SUFFIX.sub("", _WEEKDAY.sub("", text))
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    fields = [field for field in re.split(r"[-/., ]+", text) if field not in _IGNORED_WORDS]
    if len(fields) != 3:
        return {}
    first, second, third = fields
    if len(first) == 4 and first.isdigit():
        orders = dict.fromkeys((True, False), (first, second, third))
    elif first in _MONTH_NUMBERS:
        orders = dict.fromkeys((True, False), (third, first, second))
    elif second in _MONTH_NUMBERS:
        orders = dict.fromkeys((True, False), (third, second, first))
    else:
        orders = {True: (third, second, first), False: (third, first, second)}
    return {day_first: value for day_first, ymd in orders.items() if (value := _create_date(*ymd))}


def _create_date(year: str, month: str, day: str) -> date | None:
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year  # POSIX's pivot year
    if len(year) != 4:
        return None
    try:
        return date(int(year), int(_MONTH_NUMBERS.get(month, month)), int(day))
    except (ValueError, OverflowError):
        return None
