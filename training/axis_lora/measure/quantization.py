"""Simulates the app's int8 arithmetic, to catch a branch that magnifies its rounding."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import torch
from torch import Tensor

from axis_lora.adapter import AXES
from axis_lora.backbone import Backbone
from axis_lora.encoder import Encoder
from axis_lora.measure.report import markdown_table

WEIGHT_LIMIT = 63
ACTIVATION_STEPS = 255


class QuantizedBackbone(Backbone):
    """Weights of 7 bits, scaled by output; inputs of 8 bits, scaled afresh for each product."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        super().__init__(
            {
                name: _round_weight(weight) if _is_product(name, weight) else weight
                for name, weight in weights.items()
            }
        )

    def _linear(self, name: str, states: Tensor) -> Tensor:
        step = (states.max().clamp(min=0) - states.min().clamp(max=0)) / ACTIVATION_STEPS
        return super()._linear(name, (states / step).round() * step)


@torch.no_grad()
def quantized_cosines(encoder: Encoder, texts: Sequence[str]) -> Tensor:
    """[texts, 5]. One text at a time, since a batch would share its scales."""
    backbone = QuantizedBackbone(encoder.network.backbone.weights)
    quantized = replace(encoder, network=replace(encoder.network, backbone=backbone))
    rounded = torch.cat([quantized.encode([text]) for text in texts])
    return (encoder.encode(texts) * rounded).sum(dim=-1).cpu()


def quantization_report(encoder: Encoder, texts: Sequence[str]) -> str:
    cosines = quantized_cosines(encoder, texts)
    rows = [
        (name, *(f"{value:.4f}" for value in values.tolist()))
        for name, values in (("mean", cosines.mean(dim=0)), ("worst", cosines.amin(dim=0)))
    ]
    return markdown_table((f"int8 to float, {len(texts)} texts", "frozen", *AXES), rows)


def _is_product(name: str, weight: Tensor) -> bool:
    return name.startswith("encoder.") and weight.dim() == 2


def _round_weight(weight: Tensor) -> Tensor:
    step = weight.abs().amax(dim=1, keepdim=True) / WEIGHT_LIMIT
    return (weight / step).round() * step
