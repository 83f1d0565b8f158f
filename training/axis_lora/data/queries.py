"""Queries for a memory: what happened, and any of when, where and who."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from axis_lora.adapter import AXES, Axis
from axis_lora.data.dates import When, absolute_when, relative_when
from axis_lora.data.events import Event
from axis_lora.data.memories import Header, Memory, format_date

KEYWORD_QUERY_SHARE = 0.15
EVENT_GATE_WEIGHT = 0.5
KEYWORD_FORMS = ("{}", "{}", "the {}", "something about {}", "What did I say about {}?")
CHAT_KEYWORD_FORMS = ("{}", "What did {{author}} say about {}?", "When did {{author}} mention {}?")
OPENINGS = ("that time", "the day of the", "when was the", "I remember the", "the entry about")
BARE_FORMS = ("", "", "what did I do", "what happened", "that day", "memories")

_KIN = re.compile(
    r"\b(mum|mom|dad|mother|father|parents|brother|sister|son|daughter|wife|husband|aunt|uncle"
    r"|cousin|niece|nephew|gran|grand(ad|ma|pa|mother|father))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Query:
    """Its words, and what they ask of a memory. None asks nothing."""

    words: str
    event: Event | None
    when: When | None = None
    place: str | None = None
    person: str | None = None
    author: str | None = None

    @property
    def text(self) -> str:
        return f"query: {self.words}"

    def fits_setting(self, memory: Memory) -> bool:
        return (
            (self.when is None or (memory.day is not None and self.when.covers(memory.day)))
            and self.place in (None, memory.place)
            and self.person in (None, memory.person, memory.author)
            and self.author in (None, memory.author)
        )

    def gate_target(self) -> list[float]:
        """Half for the event and half among the other named axes, so that they read as reasons."""
        has_person = self.person or self.author or _KIN.search(self.words)
        named = {"time": self.when, "place": self.place, "person": has_person}
        others = [axis for axis, value in named.items() if value]
        event = 1.0 if not others else EVENT_GATE_WEIGHT if self.event else 0.0
        weights = {axis: (1 - event) / len(others) for axis in others} | {"event": event}
        return [weights.get(axis, 0.0) for axis in AXES]


def event_query(memory: Memory, random: Random) -> Query:
    """Asks for the event, in words that may already name its person, place or author."""
    event = memory.event
    wants_keywords = len(event.keywords) >= 2 and random.random() < KEYWORD_QUERY_SHARE
    if event.queries and not wants_keywords:
        template = random.choice(event.queries)
        if event.source != "article" and not template.endswith("?") and random.random() < 0.15:
            template = f"{random.choice(OPENINGS)} {template}"
        return query_from(template, memory)
    count = min(len(event.keywords), random.randint(2, 4))
    words = " ".join(sorted(random.sample(event.keywords, count), key=event.keywords.index))
    forms = CHAT_KEYWORD_FORMS if memory.author else KEYWORD_FORMS
    return query_from(random.choice(forms).format(words), memory)


def query_from(template: str, memory: Memory) -> Query:
    return Query(
        words=memory.fill(template),
        event=memory.event,
        place=memory.place if "{place}" in template else None,
        person=memory.person if "{person}" in template else None,
        author=memory.author if "{author}" in template else None,
    )


def bare_query(random: Random) -> Query:
    """Names no event; axes are to be added."""
    return Query(random.choice(BARE_FORMS), event=None)


def naming(query: Query, memory: Memory, axes: Collection[Axis], random: Random) -> Query:
    """Adds each of these axes that the memory shows and the query does not yet name."""
    if "person" in axes and not (query.person or query.author):
        query = _naming_person(query, memory, random)
    if "place" in axes and memory.place and not query.place:
        lead = random.choice(("in ", "in ", "in ", "at ", "near ", "when we were in ", ""))
        query = replace(_extended(query, lead + memory.place, random), place=memory.place)
    if "time" in axes and memory.day and not query.when:
        query = dated(query, absolute_when(memory.day, random), random)
    return query


def dated(query: Query, when: When, random: Random) -> Query:
    return replace(_extended(query, when.phrase, random), when=when)


def dated_from(query: Query, day: date, now: date, random: Random) -> Query:
    return dated(query, relative_when(day, now), random)


def stamped(query: Query, now: date, header: Header) -> Query:
    """Leads with the time of asking, which is not the time of the memory."""
    return replace(query, words=f"[{format_date(now, header)}] {query.words}")


def _naming_person(query: Query, memory: Memory, random: Random) -> Query:
    if memory.author and (not memory.person or random.random() < 0.6):
        lead = random.choice(("{}'s", "{}", "{} talking about")).format(memory.author)
        return replace(query, words=f"{lead} {query.words}".strip(), author=memory.author)
    if memory.person:
        phrase = random.choice(("with ", "with ", "with ", "and ", "")) + memory.person
        return replace(_extended(query, phrase, random), person=memory.person)
    return query


def _extended(query: Query, phrase: str, random: Random) -> Query:
    body = query.words.rstrip("?")
    mark = query.words[len(body) :]
    parts = (phrase, body) if random.random() < 0.2 else (body, phrase)
    return replace(query, words=" ".join(parts).strip() + mark)
