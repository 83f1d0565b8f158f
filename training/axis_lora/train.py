"""The training loop."""

import logging
from random import Random

import torch
from torch.optim.lr_scheduler import LambdaLR

from axis_lora.adapter import Adapter
from axis_lora.data.batches import draw_batch
from axis_lora.data.events import Corpus
from axis_lora.data.names import Names
from axis_lora.encoder import Encoder
from axis_lora.losses import batch_losses
from axis_lora.recipe import Recipe
from axis_lora.validation import BestCheckpoint

WARM_UP_SHARE = 0.05
WEIGHT_DECAY = 0.01
MAX_GRADIENT_NORM = 1.0

log = logging.getLogger(__name__)


def train(encoder: Encoder, corpus: Corpus, recipe: Recipe, best: BestCheckpoint) -> None:
    """Trains the encoder's adapter in place, offering it to `best` from time to time."""
    adapter = encoder.network.adapter
    random, names = Random(recipe.seed), Names.generate(recipe.seed)
    optimizer = _optimizer(adapter, recipe)
    schedule = LambdaLR(optimizer, lambda step: learning_rate_share(step, recipe.steps))
    interval = max(1, recipe.steps // recipe.validations)
    best.consider(step=0)
    for step in range(1, recipe.steps + 1):
        losses = batch_losses(encoder, draw_batch(corpus, names, recipe.batch_size, random), recipe)
        optimizer.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        for part in (adapter.layers, adapter.gate):
            torch.nn.utils.clip_grad_norm_(part.parameters(), MAX_GRADIENT_NORM)
        optimizer.step()
        schedule.step()
        if step % interval == 0 or step == recipe.steps:
            terms = ", ".join(f"{name} {loss.item():.3f}" for name, loss in losses.items())
            log.info("Step %d: %s", step, terms)
            best.consider(step)


def learning_rate_share(step: int, steps: int) -> float:
    """A linear warm-up, then a linear decay."""
    warm_up = max(1.0, WARM_UP_SHARE * steps)
    return min((step + 1) / warm_up, 1 - step / steps)


def _optimizer(adapter: Adapter, recipe: Recipe) -> torch.optim.Optimizer:
    groups = [
        {"params": adapter.layers.parameters(), "lr": recipe.learning_rate},
        {"params": adapter.gate.parameters(), "lr": recipe.gate_learning_rate},
    ]
    return torch.optim.AdamW(groups, weight_decay=WEIGHT_DECAY)
