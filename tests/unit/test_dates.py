from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.sources.dates import parse_date


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024/3/4", "2024-03-04"),
        (20240304, "2024-03-04"),
        ("4th March 2024", "2024-03-04"),
        ("25.03.2024", "2024-03-25"),
        ("3/25/2024 2:05 PM", "2024-03-25T14:05:00"),
        ("03/03/2024", "2024-03-03"),
        ("3/25/24", "2024-03-25"),
        ("March 2024", "2024-03-01"),
        ("2024-03", "2024-03-01"),
        (2024, "2024-01-01"),
        ("2024-03-04T10:30:00Z", "2024-03-04T10:30:00+00:00"),
        ("Mon, 04 Mar 2024 00:30:00 EST", "2024-03-04T00:30:00-05:00"),
        ("2024/03/04 10:30 GMT+9", "2024-03-04T10:30:00+09:00"),
        (1709548200, "2024-03-04T10:30:00+00:00"),
        ("1709548200000", "2024-03-04T10:30:00+00:00"),
        ("２０２４年３月４日（月）", "2024-03-04"),
        ("2024年3月4日 午後2時半", "2024-03-04T14:30:00"),
        ("2024年3月4日 14:05:09", "2024-03-04T14:05:09"),
        ("令和元年5月1日", "2019-05-01"),
        ("H31.4.30", "2019-04-30"),
    ],
)
def test_usual_spellings(written, expected):
    assert parse_date(written) == expected


@pytest.mark.parametrize("written", ["01/02/2024", "1.2.2024", "10-11-12"])
def test_an_ambiguous_date_names_its_readings(written):
    with pytest.raises(InputError, match=r"ambiguous.* or .*year first"):
        parse_date(written)


@pytest.mark.parametrize(
    "written", ["", "soon", "March 4", "10:30", "2023-02-29", "2024-13-01", "45000", True, "9" * 500]
)
def test_what_is_no_date(written):
    with pytest.raises(InputError, match="not a date"):
        parse_date(written)


def test_a_zone_with_several_meanings():
    with pytest.raises(InputError, match="IST"):
        parse_date("4 March 2024 10:30 IST")


@given(
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%Y年%m月%d日"]),
)
def test_every_day_in_every_clear_spelling(day, spelling):
    assert parse_date(day.strftime(spelling)) == day.isoformat()


@given(st.text("0123456789-/:. +TZ年月日時e", max_size=25))
def test_the_result_is_a_date_or_a_clear_error(written):
    try:
        result = parse_date(written)
    except InputError:
        return
    assert parse_date(result) == result


@pytest.mark.parametrize(
    ("written", "last"),
    [("2024-02", "2024-02-29"), ("2024", "2024-12-31"), ("令和6年4月", "2024-04-30"), ("2024年", "2024-12-31")],
)
def test_a_month_or_year_can_stand_for_its_last_day(written, last):
    assert parse_date(written, last=True) == last
