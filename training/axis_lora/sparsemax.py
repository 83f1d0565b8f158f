"""Sparsemax and its loss (Martins and Astudillo, 2016), over the last dimension."""

import torch
from torch import Tensor


def sparsemax(logits: Tensor) -> Tensor:
    """The nearest point of the probability simplex. Unlike softmax it gives exact zeros."""
    ordered = logits.sort(dim=-1, descending=True).values
    sizes = torch.arange(1, logits.shape[-1] + 1, device=logits.device)
    threshold = ((ordered.cumsum(dim=-1) - 1) / sizes).amax(dim=-1, keepdim=True)
    return (logits - threshold).clamp(min=0)


def sparsemax_loss(logits: Tensor, target: Tensor) -> Tensor:
    """Zero where sparsemax gives the target. Its gradient revives a weight stuck at zero."""
    weights = sparsemax(logits).detach()
    linear = ((weights - target) * logits).sum(dim=-1)
    return linear + (target.square() - weights.square()).sum(dim=-1) / 2
