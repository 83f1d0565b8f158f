"""The paper's probe: how often a memory beats a copy of itself with one thing changed."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

import torch
from torch import Tensor

from axis_lora.data.batches import other_than
from axis_lora.data.dates import absolute_when, day_outside
from axis_lora.data.events import Event
from axis_lora.data.memories import Header, Memory, Setting
from axis_lora.data.names import Names
from axis_lora.data.queries import Query, dated, dated_from, naming, query_from, stamped
from axis_lora.encoder import Encoder
from axis_lora.measure.report import markdown_table, points
from axis_lora.scoring import gated_queries

PROBE_SEED = 2_002
FIRST_DAY = date(2005, 1, 1)
SPAN_DAYS = 20 * 365
FAR_DAYS = 5 * 365
NEAR_DAYS = 45


@dataclass(frozen=True)
class Trial:
    query: Query
    right: Memory
    wrong: Memory


def draw_memory(event: Event, names: Names, random: Random) -> Memory:
    """The event as the app would embed it, in a setting of its own."""
    setting = Setting(
        day=FIRST_DAY + timedelta(days=random.randrange(SPAN_DAYS)),
        place=random.choice(names.places),
        person=names.person(random),
        author=random.choice(names.first_names),
    )
    is_chat = event.source == "chat"
    header = Header(has_place=not is_chat and random.random() < 0.5, has_author=is_chat)
    return Memory(event, event.text, setting, header)


def draw_trials(events: list[Event]) -> dict[str, list[Trial]]:
    """For every query of every event, one trial of each kind that the memory allows."""
    random, names = Random(PROBE_SEED), Names.generate(PROBE_SEED)
    trials = defaultdict(list)
    for event in events:
        for template in event.queries:
            memory = draw_memory(event, names, random)
            query = query_from(template, memory)
            changes = _date_changes(query, memory, random)
            changes |= _name_changes(query, memory, names, random)
            for kind, (asked, setting) in changes.items():
                trials[kind].append(Trial(asked, memory, replace(memory, setting=setting)))
            if event.twin:
                twin = replace(memory, event=event.twin, template=event.twin.text)
                trials["event"].append(Trial(query, memory, twin))
    return dict(sorted(trials.items()))


@torch.no_grad()
def wins(encoder: Encoder, trials: list[Trial]) -> tuple[Tensor, Tensor]:
    """Whether the right memory scored higher in each trial: frozen, then adapted."""
    queries = encoder.encode([trial.query.text for trial in trials])
    right = encoder.encode([trial.right.passage for trial in trials])
    wrong = encoder.encode([trial.wrong.passage for trial in trials])
    margins = (gated_queries(queries, encoder.network.adapter.gate) * (right - wrong)).sum(-1).cpu()
    return (margins[:, 0] > 0).float(), (margins.sum(dim=1) > 0).float()


def probe_report(encoder: Encoder, events: list[Event]) -> str:
    rows = [
        (kind, str(len(trials)), *(points(won) for won in wins(encoder, trials)))
        for kind, trials in draw_trials(events).items()
    ]
    return markdown_table(("changed", "trials", "frozen, % right", "adapted, % right"), rows)


Changes = dict[str, tuple[Query, Setting]]


def _date_changes(query: Query, memory: Memory, random: Random) -> Changes:
    day = memory.setting.day
    absolute = dated(query, absolute_when(day, random), random)
    now = day + timedelta(days=random.randint(0, random.choice((NEAR_DAYS, FAR_DAYS))))
    relative = stamped(dated_from(query, day, now, random), now, memory.header)
    changes = {}
    for kind, asked, reach_days in (
        ("date", absolute, FAR_DAYS),
        ("date, to a near miss", absolute, NEAR_DAYS),
        ("date, asked relative to a stated now", relative, FAR_DAYS),
    ):
        if asked.when:
            wrong_day = day_outside(asked.when, day, reach_days, random)
            changes[kind] = asked, replace(memory.setting, day=wrong_day)
    return changes


def _name_changes(query: Query, memory: Memory, names: Names, random: Random) -> Changes:
    changes = {}
    asked = naming(query, memory, ["place"], random)
    if asked.place:
        place = other_than(asked.place, names.places, random)
        changes["place"] = asked, replace(memory.setting, place=place)
    asked = naming(query, memory, ["person"], random)
    if asked.person:
        person = other_than(asked.person, names.first_names, random)
        changes["person"] = asked, replace(memory.setting, person=person)
    elif asked.author:
        author = other_than(asked.author, names.first_names, random)
        changes["person"] = asked, replace(memory.setting, author=author)
    return changes
