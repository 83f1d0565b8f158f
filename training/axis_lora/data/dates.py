"""The ways that a person names a date, each with the days that it covers."""

from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

SEASONS = {"winter": (12, 1, 2), "spring": (3, 4, 5), "summer": (6, 7, 8), "autumn": (9, 10, 11)}
HOLIDAYS = {
    "Christmas": (12,),
    "New Year": (12, 1),
    "Easter": (3, 4),
    "Halloween": (10,),
    "Thanksgiving": (11,),
}
COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
ALL_MONTHS = tuple(range(1, 13))


@dataclass(frozen=True)
class When:
    phrase: str
    first: date = date.min
    last: date = date.max
    months: tuple[int, ...] = ALL_MONTHS

    def covers(self, day: date) -> bool:
        return self.first <= day <= self.last and day.month in self.months


def absolute_when(day: date, random: Random) -> When:
    """A phrase that needs no "now": a day, a month, a season, a holiday or a year."""
    makers: dict[Callable[[date, Random], When], int] = {
        _day: 20,
        _month_of_year: 30,
        _season_of_year: 14,
        _part_of_year: 5,
        _year: 11,
        _any_such_month: 10,
        _any_such_season: 7,
        _holiday: 3,
    }
    return random.choices(list(makers), list(makers.values()))[0](day, random)


def relative_when(day: date, now: date) -> When:
    """A phrase that counts back from `now`, which is not before `day`."""
    days = (now - day).days
    months = (now.year - day.year) * 12 + now.month - day.month
    years = now.year - day.year
    if days < 2:
        return When(("today", "yesterday")[days], day, day)
    if days < 14:
        phrase = "a few days ago" if days < 7 else "last week"
        return When(phrase, now - timedelta(days=13), now)
    if months < 12:
        return _whole_months(_ago(months, "month"), day.year, day.month, day.month)
    return _whole_months(_ago(years, "year"), day.year, 1, 12)


def day_outside(when: When, near: date, reach_days: int, random: Random) -> date:
    """A day that the phrase does not cover, as near as `reach_days` allows."""
    while True:
        day = near + timedelta(days=random.randint(-reach_days, reach_days))
        if not when.covers(day):
            return day
        reach_days += 5


def _ago(count: int, unit: str) -> str:
    if count < 2:
        return f"{('this', 'last')[count]} {unit}"
    return f"{COUNTS[count - 2] if count - 2 < len(COUNTS) else count} {unit}s ago"


def _whole_months(phrase: str, year: int, first: int, last: int) -> When:
    return When(phrase, date(year, first, 1), date(year, last, monthrange(year, last)[1]))


def _ordinal(number: int) -> str:
    suffixes = {1: "st", 21: "st", 31: "st", 2: "nd", 22: "nd", 3: "rd", 23: "rd"}
    return f"{number}{suffixes.get(number, 'th')}"


def _season(day: date, random: Random) -> tuple[str, tuple[int, ...]]:
    name, months = next(item for item in SEASONS.items() if day.month in item[1])
    return random.choice((name, "fall")) if name == "autumn" else name, months


def _day(day: date, random: Random) -> When:
    forms = (
        f"on {day.day} {day:%B %Y}",
        f"on {day:%B} {day.day}, {day.year}",
        f"on {_ordinal(day.day)} {day:%B %Y}",
        f"on the {_ordinal(day.day)} of {day:%B, %Y}",
    )
    # People write an event up a few days late, so those days are not taught as wrong.
    slack = timedelta(days=3)
    return When(random.choice(forms), day - slack, day + slack)


def _month_of_year(day: date, random: Random) -> When:
    third = ("early", "mid", "late")[min(2, day.day // 11)]
    lead = random.choice(("in", "in", "in", "during", "around", "back in", f"in {third}"))
    month = random.choices((f"{day:%B}", f"{day:%b}"), weights=(9, 1))[0]
    return _whole_months(f"{lead} {month} {day.year}", day.year, day.month, day.month)


def _season_of_year(day: date, random: Random) -> When:
    name, months = _season(day, random)
    phrase = random.choice((f"in {name} {day.year}", f"in the {name} of {day.year}"))
    return When(phrase, date(day.year, 1, 1), date(day.year, 12, 31), months)


def _part_of_year(day: date, random: Random) -> When:
    third = (day.month - 1) // 4
    plain = ("in early", "in mid", "in late")
    wordy = ("at the start of", "in the middle of", "at the end of")
    lead = random.choice((plain, wordy))[third]
    return _whole_months(f"{lead} {day.year}", day.year, third * 4 + 1, third * 4 + 4)


def _year(day: date, random: Random) -> When:
    lead = random.choice(("in", "in", "during", "back in", "sometime in"))
    return _whole_months(f"{lead} {day.year}", day.year, 1, 12)


def _any_such_month(day: date, random: Random) -> When:
    return When(f"{random.choice(('in', 'in', 'last', 'one'))} {day:%B}", months=(day.month,))


def _any_such_season(day: date, random: Random) -> When:
    name, months = _season(day, random)
    return When(f"{random.choice(('last', 'last', 'in the', 'one', 'that'))} {name}", months=months)


def _holiday(day: date, random: Random) -> When:
    near = [name for name, months in HOLIDAYS.items() if day.month in months]
    if not near:
        return _any_such_season(day, random)
    name = random.choice(near)
    return When(f"{random.choice(('around', 'at', 'last'))} {name}", months=HOLIDAYS[name])
