"""The small recipe: many passes over a fixed set of diaries."""

import logging
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.optim.lr_scheduler import LambdaLR

from axis_lora.adapter import AXES
from axis_lora.adapter_file import save_adapter
from axis_lora.data.batches import Batch
from axis_lora.data.labels import relevance
from axis_lora.encoder import Encoder, padded_batches
from axis_lora.errors import InputError
from axis_lora.languages.diaries import draw_diaries, joined
from axis_lora.losses import anchor_loss, contrastive_loss, encode_batch, gate_loss, kinship_loss
from axis_lora.sparsemax import sparsemax
from axis_lora.train import MAX_GRADIENT_NORM, WEIGHT_DECAY, learning_rate_share
from axis_lora.validation import VALIDATION_SEED, reciprocal_ranks

EVENT = 1 + AXES.index("event")
DIARIES_PER_STEP = 2
CENTRE_PASSAGES = 96
# Shorter pieces of an alphabet are mostly endings and stop words.
CONTENT_BYTES = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SmallRecipe:
    seed: int = 0
    steps: int = 240
    english_events: int = 800
    validation_events: int = 64
    validations: int = 6
    learning_rate: float = 5e-3
    gate_learning_rate: float = 1e-3
    temperature: float = 0.05
    anchor_weight: float = 0.7
    kinship_weight: float = 0.3

    def __post_init__(self) -> None:
        for name in ("steps", "english_events", "validation_events", "validations", "temperature"):
            if getattr(self, name) <= 0:
                raise InputError(f"--{name.replace('_', '-')} must be above zero.")


def train(encoder: Encoder, recipe: SmallRecipe, out: Path) -> None:
    """Writes the adapter to `out` whenever it does better than before on held-out events."""
    adapter, random = encoder.network.adapter, Random(recipe.seed)
    diaries = draw_diaries(["train"], recipe.english_events, recipe.seed)
    held_out = joined(
        draw_diaries(["validation", "test"], recipe.validation_events, VALIDATION_SEED)
    )
    _set_centres(encoder, joined(diaries), random)
    groups = [
        {"params": adapter.layers.parameters(), "lr": recipe.learning_rate},
        {"params": adapter.gate.parameters(), "lr": recipe.gate_learning_rate},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=WEIGHT_DECAY)
    schedule = LambdaLR(optimizer, lambda step: learning_rate_share(step, recipe.steps))
    _validate(encoder, held_out, step=0)
    best = -1.0
    for step in range(1, recipe.steps + 1):
        loss = _loss(encoder, joined(random.sample(diaries, DIARIES_PER_STEP)), recipe)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        for part in (adapter.layers, adapter.gate):
            torch.nn.utils.clip_grad_norm_(part.parameters(), MAX_GRADIENT_NORM)
        optimizer.step()
        schedule.step()
        if step % max(1, recipe.steps // recipe.validations) and step < recipe.steps:
            continue
        score = _validate(encoder, held_out, step)
        if score > best:
            best = score
            save_adapter(adapter, out)
            log.info("Keeping step %d in %s", step, out)


def _scores(encoder: Encoder, queries: Tensor, passages: Tensor) -> tuple[Tensor, Tensor]:
    """The mean of the frozen cosine and the gated branches', and the event branch's alone."""
    cosines = torch.einsum("qvw,pvw->qpv", queries, passages)
    gate = sparsemax(encoder.network.adapter.gate(queries[:, 0])).detach()
    gated = (cosines[..., 1:] * gate[:, None]).sum(dim=-1)
    return (cosines[..., 0] + gated) / 2, cosines[..., EVENT]


def _loss(encoder: Encoder, batch: Batch, recipe: SmallRecipe) -> Tensor:
    queries, passages = encode_batch(encoder, batch)
    tells, fits = (mask.to(queries.device) for mask in relevance(batch))
    whole, event = _scores(encoder, queries, passages)
    return (
        contrastive_loss(whole / recipe.temperature, fits, ~fits)
        + contrastive_loss(event / recipe.temperature, tells, ~tells)
        + recipe.kinship_weight * kinship_loss(passages, batch.memories)
        + recipe.anchor_weight * anchor_loss(torch.cat([queries, passages]))
        + gate_loss(encoder.network.adapter.gate, queries[:, 0], batch.queries)
    )


@torch.no_grad()
def _validate(encoder: Encoder, batch: Batch, step: int) -> float:
    queries, passages = encode_batch(encoder, batch)
    tells, fits = relevance(batch)
    whole, event = (
        reciprocal_ranks(scores.cpu(), relevant).mean().item()
        for scores, relevant in zip(_scores(encoder, queries, passages), (fits, tells), strict=True)
    )
    log.info("MRR of %d queries at %d: whole %.4f, event %.4f", len(queries), step, whole, event)
    return whole + event


@torch.no_grad()
def _set_centres(encoder: Encoder, everything: Batch, random: Random) -> None:
    network = encoder.network
    log.info("Reading %d queries, %d passages", len(everything.queries), len(everything.memories))
    queries, _ = encode_batch(encoder, everything)
    network.adapter.gate.mean.copy_(queries[:, 0].mean(dim=0))

    pieces = ((piece.lstrip("▁"), id_) for piece, id_ in encoder.tokenizer.get_vocab().items())
    content = [
        id_ for piece, id_ in pieces if piece.isalpha() and len(piece.encode()) >= CONTENT_BYTES
    ]
    content_ids = torch.tensor(content, device=network.backbone.device)
    sample = random.choices(everything.memories, k=CENTRE_PASSAGES)
    rows = sorted(encoder.tokenize([each.passage for each in sample]), key=len, reverse=True)
    states = [
        network.frozen_states(tokens, network.backbone.depth)[
            torch.isin(tokens.ids, content_ids) & tokens.mask
        ]
        for tokens in padded_batches(rows, network.backbone.device)
    ]
    network.adapter.token_mean.copy_(torch.cat(states).mean(dim=0))
