"""Finds hard negatives: the events that the frozen encoder offers for another event's queries."""

import torch

from axis_lora.data.events import Corpus, Event, fill_slots
from axis_lora.encoder import Encoder

# The very nearest often tell the same story in other words, and would be false negatives.
SKIPPED_NEAREST = 3
EVENTS_PER_CHUNK = 1_024


@torch.no_grad()
def mine_lookalikes(encoder: Encoder, corpus: Corpus, count: int) -> None:
    events = [event for source in corpus.values() for event in source]
    passages = encoder.encode([f"passage: {_neutral(event.text)}" for event in events])[:, 0]
    asked = [event for event in events if event.queries]
    for start in range(0, len(asked), EVENTS_PER_CHUNK):
        chunk = asked[start : start + EVENTS_PER_CHUNK]
        queries = encoder.encode([_all_queries(event) for event in chunk])[:, 0]
        wanted = min(len(events), count + SKIPPED_NEAREST + 2)
        nearest = (queries @ passages.T).topk(wanted).indices.tolist()
        for event, row in zip(chunk, nearest, strict=True):
            others = [events[index] for index in row if events[index] not in (event, event.twin)]
            event.lookalikes = others[SKIPPED_NEAREST : SKIPPED_NEAREST + count]


def _all_queries(event: Event) -> str:
    return f"query: {_neutral(' '.join(event.queries))}"


def _neutral(template: str) -> str:
    return fill_slots(template, person="someone", place="town", author="someone")
