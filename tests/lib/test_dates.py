from datetime import UTC, datetime

import pytest

from autograder.lms.dates import parse_lms_time


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("domingo, 14 mar. 2027, 10:00", datetime(2027, 3, 14, 10)),
        ("mar, 16 mar 2027, 12:05 a.\u202fm.", datetime(2027, 3, 16, 0, 5)),
        ("Sep 20, 2027 1:20 PM", datetime(2027, 9, 20, 13, 20)),
        ("Sep 20, 2027 22:35 ", datetime(2027, 9, 20, 22, 35)),
        ("14/03/27 10:00:30", datetime(2027, 3, 14, 10, 0, 30)),
        ("03/03/2027 10:00", datetime(2027, 3, 3, 10)),
        ("2027-03-04T10:00:00-05:00", datetime(2027, 3, 4, 15, tzinfo=UTC)),
        ("2027-03-04 10:00 UTC", datetime(2027, 3, 4, 10, tzinfo=UTC)),
    ],
)
def test_a_timestamp_is_parsed(text, expected):
    assert parse_lms_time(text) == expected


@pytest.mark.parametrize(
    "text", ["2027-03-14", "14 March, 10:00", "03/04/2027 10:00", "2027-02-30 10:00", "10:00", ""]
)
def test_an_incomplete_invalid_or_ambiguous_timestamp_is_rejected(text):
    with pytest.raises(ValueError):
        parse_lms_time(text)
