"""A labelled passage as the data sets give it, and an example as the reader sees it."""

import re
from dataclasses import dataclass
from pathlib import Path

from axis_lora.data.events import split_of
from axis_lora.data.jsonl import Record, read_jsonl

READING_FOLDER = Path(__file__).parents[2] / "reading"


@dataclass(frozen=True)
class Reading:
    text: str
    # Each question with its answer, or None where the text gives none.
    asks: tuple[tuple[str, str | None], ...]
    true: tuple[str, ...] = ()
    false: tuple[str, ...] = ()


@dataclass(frozen=True)
class Passage:
    """What the app's `Passage.input` is made of."""

    text: str
    day: str = ""
    place: str = ""
    speaker: str = ""

    @property
    def lead(self) -> str:
        setting = ", ".join(filter(None, (self.day, self.place)))
        return (f"[{setting}] " if setting else "") + (f"{self.speaker}: " if self.speaker else "")

    @property
    def input(self) -> str:
        return self.lead + self.text

    @property
    def date_length(self) -> int:
        return len(self.day) + 1 if self.day else 0


@dataclass(frozen=True)
class Example:
    query: str
    passage: Passage
    support: float
    # Whether the span heads learn from it. If so, an answer of None means that there is none.
    asks_span: bool = False
    answer: str | None = None


def find_answer(text: str, answer: str) -> tuple[int, int]:
    """Where an answer stands: as whole words if it can, so that "3" is not found in "1930"."""
    whole = re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", text)
    start = whole.start() if whole else text.index(answer)
    return start, start + len(answer)


def load_readings(path: Path) -> list[Reading]:
    return read_jsonl(path, _parse_reading)


def load_own_readings(*, held_out: bool) -> list[Reading]:
    """The project's passages: the tenth that validates, or the rest."""
    paths = sorted(READING_FOLDER.glob("*.jsonl"))
    readings = [reading for path in paths for reading in load_readings(path)]
    return [each for each in readings if (split_of(each.text) == "validation") == held_out]


def _parse_reading(record: Record) -> Reading:
    text, asks = record["text"], tuple((question, answer) for question, answer in record["asks"])
    for _, answer in asks:
        if answer is not None and not (answer.strip() and answer in text):
            raise ValueError(f"the answer {answer!r} is not in its text.")
    return Reading(text, asks, tuple(record.get("true", ())), tuple(record.get("false", ())))
