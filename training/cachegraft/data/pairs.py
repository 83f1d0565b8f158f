"""Examples from the minimal pairs: a query holds of its own memory, and not of the twin."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from axis_lora.data.events import Event, fill_slots
from cachegraft.data.examples import Example
from cachegraft.data.settings import Settings, extended

# A twin mostly does not answer its sibling's queries.
TWIN_SUPPORT = 0.08
SLOT_SHARE = 0.3
SLOT_PHRASES = {"person": "with {person}", "place": "in {place}"}


def pair_examples(events: Iterable[Event], settings: Settings, random: Random) -> Iterator[Example]:
    for event in events:
        template = random.choice(event.queries)
        yield from _slot_examples(event, template, settings, random)
        if event.twin:
            passage, slots = _told(event.twin, settings, random)
            yield replace(passage, query=fill_slots(template, **slots), support=TWIN_SUPPORT)


def _slot_examples(
    event: Event, template: str, settings: Settings, random: Random
) -> Iterator[Example]:
    """The true query, and sometimes the same with another person or place."""
    told, slots = _told(event, settings, random)
    true = replace(told, query=template)
    shown = [slot for slot in SLOT_PHRASES if f"{{{slot}}}" in event.text]
    if shown and random.random() < SLOT_SHARE:
        slot = random.choice(shown)
        if f"{{{slot}}}" not in template and not template.endswith("?"):
            true = extended(true, SLOT_PHRASES[slot])
        other = _draw_slots(settings, random)[slot]
        if f"{{{slot}}}" in true.query and other not in told.passage.input:
            yield replace(true, query=fill_slots(true.query, **slots | {slot: other}), support=0)
    yield replace(true, query=fill_slots(true.query, **slots))


def _told(event: Event, settings: Settings, random: Random) -> tuple[Example, dict[str, str]]:
    """The event as a passage, with no query yet, and what filled its slots."""
    slots = _draw_slots(settings, settings.chance_for(event.text, random))
    passage = settings.passage(fill_slots(event.text, **slots), random)
    speaker = slots["author"] if event.source == "chat" else ""
    return Example("", replace(passage, speaker=speaker), 1), slots


def _draw_slots(settings: Settings, random: Random) -> dict[str, str]:
    names = settings.names
    return {
        "person": names.person(random),
        "place": random.choice(names.places),
        "author": random.choice(names.first_names),
    }
