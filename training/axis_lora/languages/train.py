"""The small recipe: a pass or two over a fixed set of diaries."""

import logging
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.optim.lr_scheduler import LambdaLR

from axis_lora.adapter import AXES
from axis_lora.adapter_file import save_adapter
from axis_lora.data.batches import Batch
from axis_lora.data.labels import relevance
from axis_lora.data.queries import Query
from axis_lora.encoder import Encoder, padded_batches
from axis_lora.errors import InputError
from axis_lora.languages.diaries import draw_diaries, joined
from axis_lora.losses import anchor_loss, contrastive_loss, encode_batch, gate_loss, kinship_loss
from axis_lora.sparsemax import sparsemax
from axis_lora.train import MAX_GRADIENT_NORM, WEIGHT_DECAY, learning_rate_share
from axis_lora.validation import VALIDATION_SEED, reciprocal_ranks

EVENT = 1 + AXES.index("event")
DIARIES_PER_STEP = 2
GATE_QUERIES_PER_STEP = 128
CENTRE_PASSAGES = 96
# Shorter pieces of an alphabet are mostly endings and stop words.
CONTENT_BYTES = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SmallRecipe:
    seed: int = 0
    steps: int = 110
    gate_steps: int = 400
    english_events: int = 1600
    validation_events: int = 96
    validations: int = 2
    learning_rate: float = 1.5e-3
    gate_learning_rate: float = 1e-3
    temperature: float = 0.05
    anchor_weight: float = 0.7
    kinship_weight: float = 0.3

    def __post_init__(self) -> None:
        counts = ("steps", "gate_steps", "english_events", "validation_events", "validations")
        for name in (*counts, "temperature"):
            if getattr(self, name) <= 0:
                raise InputError(f"--{name.replace('_', '-')} must be above zero.")


def train(encoder: Encoder, recipe: SmallRecipe, out: Path) -> None:
    """Writes the adapter to `out` whenever it does better than before on held-out events."""
    adapter, random = encoder.network.adapter, Random(recipe.seed)
    diaries = draw_diaries(["train"], recipe.english_events, recipe.seed)
    held_out = joined(
        draw_diaries(["validation", "test"], recipe.validation_events, VALIDATION_SEED)
    )
    everything = joined(diaries)
    log.info("Reading %d queries, %d passages", len(everything.queries), len(everything.memories))
    _set_token_mean(encoder, everything, random)
    _train_gate(encoder, everything.queries, recipe, random)
    branches = list(adapter.layers.parameters())
    optimizer = torch.optim.AdamW(branches, recipe.learning_rate, weight_decay=WEIGHT_DECAY)
    schedule = LambdaLR(optimizer, lambda step: learning_rate_share(step, recipe.steps))
    _validate(encoder, held_out, step=0)
    best = -1.0
    shuffled = chain.from_iterable(random.sample(diaries, len(diaries)) for _ in count())
    for step in range(1, recipe.steps + 1):
        loss = _loss(encoder, joined(list(islice(shuffled, DIARIES_PER_STEP))), recipe)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(branches, MAX_GRADIENT_NORM)
        optimizer.step()
        schedule.step()
        if step % max(1, recipe.steps // recipe.validations) and step < recipe.steps:
            continue
        score = _validate(encoder, held_out, step)
        if score > best:
            best = score
            save_adapter(adapter, out)
            log.info("Keeping step %d in %s", step, out)


def _train_gate(
    encoder: Encoder, queries: list[Query], recipe: SmallRecipe, random: Random
) -> None:
    """It sees only frozen vectors, so it is trained first, in many steps that cost little."""
    gate = encoder.network.adapter.gate
    with torch.no_grad():
        frozen = encoder.encode([query.text for query in queries])[:, 0]
        gate.mean.copy_(frozen.mean(dim=0))
    optimizer = torch.optim.AdamW(
        gate.parameters(), recipe.gate_learning_rate, weight_decay=WEIGHT_DECAY
    )
    schedule = LambdaLR(optimizer, lambda step: learning_rate_share(step, recipe.gate_steps))
    for _ in range(recipe.gate_steps):
        rows = random.choices(range(len(queries)), k=GATE_QUERIES_PER_STEP)
        optimizer.zero_grad()
        torch.autograd.backward(gate_loss(gate, frozen[rows], [queries[row] for row in rows]))
        optimizer.step()
        schedule.step()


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
def _set_token_mean(encoder: Encoder, everything: Batch, random: Random) -> None:
    network = encoder.network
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
