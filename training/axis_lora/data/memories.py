"""A memory is events in a setting, written out as the passage that the encoder reads."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Literal

from axis_lora.data.events import Event, fill_slots

# "app" is the app's own header. The two timestamps are those of the paper's benchmarks.
DateStyle = Literal["app", "clock first", "slashes", "undated"]


@dataclass(frozen=True)
class Setting:
    day: date
    place: str
    person: str
    author: str


@dataclass(frozen=True)
class Header:
    date_style: DateStyle = "app"
    clock: time = time(12)
    has_place: bool = False
    has_author: bool = False


@dataclass(frozen=True)
class Memory:
    event: Event
    # The event's text and whatever surrounds it, with the slots still open.
    template: str
    setting: Setting
    header: Header
    asides: tuple[Event, ...] = ()

    @property
    def day(self) -> date | None:
        return None if self.header.date_style == "undated" else self.setting.day

    @property
    def place(self) -> str | None:
        is_named = self.header.has_place or "{place}" in self.template
        return self.setting.place if is_named else None

    @property
    def person(self) -> str | None:
        return self.setting.person if "{person}" in self.template else None

    @property
    def author(self) -> str | None:
        return self.setting.author if self.header.has_author else None

    @property
    def passage(self) -> str:
        facts = [format_date(self.setting.day, self.header)] if self.day else []
        if self.header.has_place:
            facts.append(self.setting.place)
        label = f"[{', '.join(facts)}] " if facts else ""
        speaker = f"{self.author}: " if self.author else ""
        return f"passage: {label}{speaker}{self.fill(self.template)}"

    def fill(self, template: str) -> str:
        setting = self.setting
        return fill_slots(
            template, person=setting.person, place=setting.place, author=setting.author
        )


def format_date(day: date, header: Header) -> str:
    moment = datetime.combine(day, header.clock)
    if header.date_style == "clock first":
        return f"{moment.hour % 12 or 12}:{moment:%M %p} on {day.day} {day:%B, %Y}"
    if header.date_style == "slashes":
        return f"{moment:%Y/%m/%d (%a) %H:%M}"
    return f"{day.day} {day:%B %Y}"
