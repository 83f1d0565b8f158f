"""What a batch's queries and memories have to do with each other, as matrices."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import torch
from torch import Tensor

from axis_lora.adapter import Axis
from axis_lora.data.batches import Batch
from axis_lora.data.memories import Memory

SAME_TIME_DAYS = 30


def relevance(batch: Batch) -> tuple[Tensor, Tensor]:
    """Two [queries, memories] masks: tells the event asked for; and fits all that was asked."""
    tellers = defaultdict(list)
    for column, memory in enumerate(batch.memories):
        for event in (memory.event, *memory.asides):
            tellers[event].append(column)

    tells = torch.zeros(len(batch.queries), len(batch.memories), dtype=torch.bool)
    fits = torch.zeros_like(tells)
    for row, query in enumerate(batch.queries):
        columns = tellers[query.event] if query.event else list(range(len(batch.memories)))
        tells[row, columns] = True
        fits[row, [index for index in columns if query.fits_setting(batch.memories[index])]] = True
    return tells, fits


def kinship(memories: Sequence[Memory]) -> dict[Axis, Tensor]:
    """For each axis, a [memories, memories] mask of those that share its value."""
    days = torch.tensor(
        [memory.day.toordinal() if memory.day else torch.nan for memory in memories]
    )
    return {
        "time": (days[:, None] - days).abs() <= SAME_TIME_DAYS,
        "place": same_value([memory.place for memory in memories]),
        "person": same_value([memory.person or memory.author for memory in memories]),
        "event": same_value([memory.event for memory in memories]),
    }


def same_value(values: Sequence[Hashable | None]) -> Tensor:
    """None is unknown, and the same as nothing."""
    numbers: dict[Hashable, int] = {None: 0}
    codes = torch.tensor([numbers.setdefault(value, len(numbers)) for value in values])
    return (codes[:, None] == codes) & (codes != 0)
