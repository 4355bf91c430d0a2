"""Parse the timestamps that an LMS writes, in English or Spanish."""

from datetime import datetime
from functools import lru_cache

from neurona.data.dates import SPANISH_MONTHS, parse_date

MONTHS = " ".join(SPANISH_MONTHS)


@lru_cache(maxsize=4096)
def parse_lms_time(text: str) -> datetime:
    """Parse "martes, 21 de julio de 2026, 01:12". Raise ValueError if `text` is ambiguous."""
    dates, time_of_day = parse_date(text)
    if not dates or time_of_day is None:
        raise ValueError("it is not a valid date followed by a time of day")
    first, *others = set(dates.values())
    if others:
        raise ValueError("its day and month could be either way round")
    return datetime.combine(first, time_of_day)
