"""Gives a text the header that the app would, and a query the setting that a person might add."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from random import Random

from axis_lora.data.dates import absolute_when
from axis_lora.data.memories import Header, format_date
from axis_lora.data.names import Names
from cachegraft.data.examples import Example, Passage

FIRST_DAY = date(2005, 1, 1)
DAYS = 8_000
DATED_SHARE = 0.7
PLACED_SHARE = 0.35


@dataclass(frozen=True)
class Settings:
    names: Names
    # With one setting for each text, the sharer has to read each only once.
    is_fixed: bool

    def chance_for(self, text: str, random: Random) -> Random:
        return Random(text) if self.is_fixed else random

    def passage(self, text: str, random: Random) -> Passage:
        random = self.chance_for(text, random)
        day = format_date(FIRST_DAY + timedelta(random.randrange(DAYS)), Header())
        return Passage(
            text,
            day=day if random.random() < DATED_SHARE else "",
            place=random.choice(self.names.places) if random.random() < PLACED_SHARE else "",
        )

    def situate(self, example: Example, random: Random) -> Example:
        """Now and then adds the passage's date or place, or a wrong place, which makes it false."""
        passage, roll = example.passage, random.random()
        if roll < 0.05 and passage.day:
            day = datetime.strptime(passage.day, "%d %B %Y").date()
            return extended(example, absolute_when(day, random).phrase)
        if 0.05 <= roll < 0.17 and passage.place:
            return extended(example, f"in {passage.place}")
        if 0.17 <= roll < 0.24 and passage.place:
            elsewhere = random.choice(self.names.places)
            if elsewhere not in passage.input:
                return replace(extended(example, f"in {elsewhere}"), support=0, answer=None)
        return example


def extended(example: Example, phrase: str) -> Example:
    body = example.query.rstrip("?")
    return replace(example, query=f"{body} {phrase}{example.query[len(body) :]}")
