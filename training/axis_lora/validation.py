"""The score by which a checkpoint is picked: held-out events in diaries that never change."""

import logging
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from axis_lora.adapter_file import save_adapter
from axis_lora.data.batches import Batch, draw_batch
from axis_lora.data.events import Corpus
from axis_lora.data.labels import relevance
from axis_lora.data.names import Names
from axis_lora.encoder import Encoder
from axis_lora.losses import encode_batch
from axis_lora.scoring import adapted_scores

# Not the run's seed, so that runs can be compared.
VALIDATION_SEED = 1_001
QUERIES_PER_BATCH = 256

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Validation:
    """Mean reciprocal rank of a memory that fits the whole query, and of one with its event."""

    whole: float
    event: float

    @property
    def score(self) -> float:
        return (self.whole + self.event) / 2


@dataclass
class BestCheckpoint:
    """Keeps the best adapter so far in a file, so that an interrupted run still leaves one."""

    encoder: Encoder
    batches: list[Batch]
    path: Path
    score: float = -1.0

    def consider(self, step: int) -> None:
        result = validate(self.encoder, self.batches)
        log.info("Validation MRR at %d: whole %.4f, event %.4f", step, result.whole, result.event)
        if result.score > self.score:
            self.score = result.score
            save_adapter(self.encoder.network.adapter, self.path)
            log.info("Keeping step %d in %s, with a score of %.4f", step, self.path, self.score)


def validation_batches(corpus: Corpus, count: int) -> list[Batch]:
    random, names = Random(VALIDATION_SEED), Names.generate(VALIDATION_SEED)
    return [draw_batch(corpus, names, QUERIES_PER_BATCH, random) for _ in range(count)]


@torch.no_grad()
def validate(encoder: Encoder, batches: list[Batch]) -> Validation:
    whole, event = [], []
    for batch in batches:
        scores = adapted_scores(*encode_batch(encoder, batch), encoder.network.adapter.gate).cpu()
        tells, fits = relevance(batch)
        whole.append(reciprocal_ranks(scores, fits))
        event.append(reciprocal_ranks(scores, tells))
    return Validation(torch.cat(whole).mean().item(), torch.cat(event).mean().item())


def reciprocal_ranks(scores: Tensor, relevant: Tensor) -> Tensor:
    """For each row, of its best relevant column. A tie counts against it."""
    best = scores.masked_fill(~relevant, -torch.inf).amax(dim=1, keepdim=True)
    return ((scores >= best) & ~relevant).sum(dim=1).add(1).reciprocal()
