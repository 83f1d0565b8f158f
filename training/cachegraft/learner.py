"""A receiver with its optimizer, and the loss that it learns from."""

from copy import deepcopy
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from axis_lora.train import MAX_GRADIENT_NORM, WEIGHT_DECAY
from cachegraft.batches import Batch
from cachegraft.receiver import Logits, Receiver
from cachegraft.recipe import Recipe


class Learner:
    def __init__(self, receiver: Receiver, recipe: Recipe) -> None:
        self.receiver = receiver
        self._recipe = recipe
        self._weights = {name: each.requires_grad_() for name, each in receiver.trainable().items()}
        rates = {"span": recipe.head_learning_rate, "fuser": recipe.fuser_learning_rate}
        by_rate: dict[float, list[Tensor]] = {}
        for name, weight in self._weights.items():
            rate = rates.get(name.split(".")[0], recipe.learning_rate)
            by_rate.setdefault(rate, []).append(weight)
        groups = [{"params": weights, "peak": rate} for rate, weights in by_rate.items()]
        self._optimizer = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
        )

    def grafted(self) -> "Learner":
        """Goes on from the same weights and moments, so that only the fuser sets the two apart."""
        graft = Learner(self.receiver.grafted(), self._recipe)
        graft.restore(deepcopy(self.state()))
        return graft

    def step(self, rate_share: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._weights.values(), MAX_GRADIENT_NORM)
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * rate_share
        self._optimizer.step()
        self._optimizer.zero_grad()

    def state(self) -> dict[str, Any]:
        moments = self._optimizer.state
        return {name: (each.detach(), moments[each]) for name, each in self._weights.items()}

    def restore(self, state: dict[str, Any]) -> None:
        for name, (values, moments) in state.items():
            self._weights[name].detach().copy_(values)
            self._optimizer.state[self._weights[name]] = moments


def losses(logits: Logits, batch: Batch) -> dict[str, Tensor]:
    """Each task's mean loss over a batch."""
    device = batch.ids.device
    truth = torch.tensor([float(item.example.support) for item in batch.items], device=device)
    support = functional.binary_cross_entropy_with_logits(logits.support, truth)
    if not batch.items[0].example.asks_span:
        return {"support": support}
    is_allowed = batch.mask & batch.types.bool()
    is_allowed[:, 0] = True
    scores = logits.span.masked_fill(~is_allowed[..., None], -torch.inf)
    spans = torch.tensor([item.span for item in batch.items], device=device)
    # Halved, since the span's first token teaches the same lesson.
    return {"answerable": support / 2, "span": functional.cross_entropy(scores, spans)}
