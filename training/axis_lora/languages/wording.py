"""How a query in each of nine languages names a date, a place or a person."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

from axis_lora.adapter import Axis
from axis_lora.data.dates import ALL_MONTHS, SEASONS, When, relative_when
from axis_lora.data.jsonl import read_jsonl
from axis_lora.data.memories import Memory
from axis_lora.data.queries import Query

FOLDER = Path(__file__).parents[2] / "languages"
RELATIVE_SHARE = 0.2
# How long after the day each of a wording's relative phrases is said.
RELATIVE_DAYS = (1, 8, 31, 366, 731)


@dataclass(frozen=True)
class Wording:
    language: str
    months: list[str]
    seasons: list[str]
    dates: list[str]
    relative: list[str]
    at: str
    beside: str
    people: list[str]
    places: list[str]
    is_spaced: bool

    def naming(self, query: Query, memory: Memory, axes: list[Axis], random: Random) -> Query:
        """Adds each of these axes that the memory shows."""
        if "person" in axes and memory.person:
            query = self._with(replace(query, person=memory.person), self.beside, memory.person)
        if "place" in axes and memory.place:
            query = self._with(replace(query, place=memory.place), self.at, memory.place)
        if "time" in axes and memory.day:
            when = self.when(memory.day, random)
            query = self._with(replace(query, when=when), "{}", when.phrase)
        return query

    def when(self, day: date, random: Random) -> When:
        if random.random() < RELATIVE_SHARE:
            phrase, days = random.choice(list(zip(self.relative, RELATIVE_DAYS, strict=True)))
            return replace(relative_when(day, day + timedelta(days)), phrase=phrase)
        form, season = random.choice(self.dates), day.month % 12 // 3
        phrase = form.format(
            day=day.day,
            month=self.months[day.month - 1],
            season=self.seasons[season],
            year=day.year,
        )
        months = list(SEASONS.values())[season] if "{season}" in form else ALL_MONTHS
        when = When(phrase, months=(day.month,) if "{month}" in form else months)
        if "{year}" not in form:
            return when
        return replace(when, first=date(day.year, 1, 1), last=date(day.year, 12, 31))

    def _with(self, query: Query, form: str, value: str) -> Query:
        phrase = form.format(value)
        words = f"{query.words} {phrase}".strip() if self.is_spaced else phrase + query.words
        return replace(query, words=words)


def load_wordings() -> list[Wording]:
    return list(read_jsonl(FOLDER / "wording.jsonl", lambda record: Wording(**record)))
