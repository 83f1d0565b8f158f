"""Turns a reader's logits into a support score, an answer and its margin, as the app does."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from cachegraft.batches import Batch, Item, bucket
from cachegraft.receiver import Receiver
from cachegraft.sharer import Sharer

MAX_ANSWER_TOKENS = 30
BATCH_TOKENS = 1_024


@dataclass(frozen=True)
class Verdict:
    support: float
    answer: str
    # How far the answer beats "no answer".
    margin: float


def best_span(item: Item, span: Tensor) -> tuple[str, float]:
    """The best answer among the passage's tokens, and its margin. `span` is [tokens, 2]."""
    start, end = span[item.first : item.first + len(item.offsets)].T
    is_allowed = torch.ones(len(start), len(end), dtype=torch.bool, device=span.device)
    is_allowed = is_allowed.triu().tril(MAX_ANSWER_TOKENS - 1)
    scores = (start[:, None] + end).masked_fill(~is_allowed, -torch.inf)
    first, last = divmod(int(scores.argmax()), len(end))
    answer = item.example.passage.input[item.offsets[first][0] : item.offsets[last][1]]
    return answer, float(scores.max() - span[0].sum())


@torch.no_grad()
def read_all(receiver: Receiver, items: Sequence[Item], sharer: Sharer | None) -> list[Verdict]:
    """In the order given. Without a sharer, the passages are read as not yet embedded."""
    verdicts = {}
    for group in bucket(items, BATCH_TOKENS):
        batch = Batch.of(group, receiver.backbone.device)
        logits = receiver.read(batch, batch.cache(sharer) if sharer else None)
        for item, support, span in zip(group, logits.support, logits.span, strict=True):
            verdicts[item.example] = Verdict(float(support), *best_span(item, span))
    return [verdicts[item.example] for item in items]
