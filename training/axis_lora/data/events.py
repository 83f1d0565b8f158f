"""An event is something that a memory can tell, before it has a date, a place or people."""

import zlib
from dataclasses import dataclass, field
from typing import Literal

Source = Literal["diary", "note", "chat", "article", "journal", "talk"]
PAIR_SOURCES: tuple[Source, ...] = ("diary", "note", "chat")

Split = Literal["train", "validation", "test"]


@dataclass(eq=False)
class Event:
    """Its text and queries may hold the slots {person}, {place} and {author}."""

    source: Source
    text: str
    queries: tuple[str, ...] = ()
    # Its rarer words, from which a query can be made when it has none or few.
    keywords: tuple[str, ...] = ()
    # Same voice and setting, but another event.
    twin: "Event | None" = field(default=None, repr=False)
    # What the frozen encoder confuses it with.
    lookalikes: "list[Event]" = field(default_factory=list, repr=False)


Corpus = dict[Source, list[Event]]


def split_of(key: str) -> Split:
    """A tenth each is held out. It goes by content, so adding data moves nothing across."""
    held_out: dict[int, Split] = {0: "validation", 1: "test"}
    return held_out.get(zlib.crc32(key.encode()) % 10, "train")


def fill_slots(template: str, *, person: str, place: str, author: str) -> str:
    # Not str.format: general texts may hold braces of their own.
    filled = template.replace("{person}", person).replace("{place}", place)
    return filled.replace("{author}", author)
