"""Whether each branch has specialised, and whether the gate's weights can be read as reasons."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import torch

from axis_lora.adapter import AXES, Axis
from axis_lora.data.events import Event
from axis_lora.data.labels import kinship
from axis_lora.data.memories import Memory
from axis_lora.data.names import Names
from axis_lora.data.queries import naming, query_from
from axis_lora.encoder import Encoder
from axis_lora.measure.probe import FIRST_DAY, PROBE_SEED, draw_memory
from axis_lora.measure.report import markdown_table
from axis_lora.sparsemax import sparsemax

TELLINGS = 4
CAST_SIZE = 20
DIARY_DAYS = 3 * 365
NEIGHBOURS = TELLINGS - 1
# A weight from which an axis would be shown as a reason.
VISIBLE_WEIGHT = 0.1
SETTING_AXES: tuple[Axis, ...] = ("time", "place", "person")


def draw_diary(events: list[Event]) -> list[Memory]:
    """Each event told several times, with the date, place and person drawn independently."""
    random, names = Random(PROBE_SEED), Names.generate(PROBE_SEED)
    cast = Names(
        first_names=random.sample(names.first_names, CAST_SIZE),
        surnames=names.surnames,
        places=random.sample(names.places, CAST_SIZE),
    )
    memories = []
    for event in events * TELLINGS:
        memory = draw_memory(event, cast, random)
        day = FIRST_DAY + timedelta(days=random.randrange(DIARY_DAYS))
        setting = replace(memory.setting, day=day, person=random.choice(cast.first_names))
        memories.append(replace(memory, setting=setting))
    return memories


@torch.no_grad()
def neighbours_report(encoder: Encoder, events: list[Event]) -> str:
    """Of a passage's nearest three by each vector, the percentage that share each axis."""
    memories = draw_diary(events)
    vectors = encoder.encode([memory.passage for memory in memories]).cpu()
    kin = kinship(memories)
    is_self = torch.eye(len(memories), dtype=torch.bool)
    rows = []
    for index, name in enumerate(("frozen", *AXES)):
        similarity = vectors[:, index] @ vectors[:, index].T
        cells = []
        for axis in AXES:
            # Retellings are near copies, which a real diary lacks, so only "event" may find them.
            hidden = is_self if axis == "event" else kin["event"]
            nearest = similarity.masked_fill(hidden, -torch.inf).topk(NEIGHBOURS).indices
            shared = kin[axis].gather(1, nearest)[kin[axis].diagonal()]
            cells.append(f"{100 * shared.float().mean():.0f}")
        rows.append((name, *cells))
    return markdown_table(("nearest by", *(f"% same {axis}" for axis in AXES)), rows)


@torch.no_grad()
def gate_report(encoder: Encoder, events: list[Event]) -> str:
    random, names = Random(PROBE_SEED), Names.generate(PROBE_SEED)
    queries = []
    for event in events:
        for template in event.queries:
            memory = draw_memory(event, names, random)
            axes = [axis for axis in SETTING_AXES if random.random() < 1 / 3]
            queries.append(naming(query_from(template, memory), memory, axes, random))
    frozen = encoder.encode([query.text for query in queries])[:, 0]
    is_shown = sparsemax(encoder.network.adapter.gate(frozen)).cpu() >= VISIBLE_WEIGHT
    is_named = torch.tensor([query.gate_target() for query in queries]) > 0
    rows = []
    for index, axis in enumerate(SETTING_AXES):
        shown, named = is_shown[:, index].float(), is_named[:, index]
        rows.append((axis, *(f"{100 * shown[mask].mean():.0f}" for mask in (named, ~named))))
    return markdown_table((f"gate at {VISIBLE_WEIGHT} or more", "% if named", "% if not"), rows)
