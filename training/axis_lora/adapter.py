"""What is trained: four LoRA branches and the gate. Names match the adapter file's."""

from dataclasses import dataclass
from typing import Literal, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

Axis = Literal["time", "place", "person", "event"]
AXES: tuple[Axis, ...] = ("time", "place", "person", "event")

RANK = 16
LORA_SCALE = 2.0
GATE_WIDTH = 64
# e5's unit vectors lie close together, so the gate looks at their magnified offsets.
GATE_MAGNIFICATION = 40.0


@dataclass(frozen=True)
class Layout:
    """Where the branches leave the frozen encoder, and what they still share with it."""

    first_layer: int = 11
    shares_feed_forward: bool = True

    @property
    def feed_forward(self) -> str:
        return "shared" if self.shares_feed_forward else "own"


class LowRank(nn.Module):
    """An update to one projection. It starts at zero, so a new branch is the frozen encoder."""

    def __init__(self, width: int) -> None:
        super().__init__()
        bound = width**-0.5
        self.a = nn.Parameter(torch.empty(RANK, width).uniform_(-bound, bound))
        self.b = nn.Parameter(torch.zeros(width, RANK))

    def forward(self, states: Tensor) -> Tensor:
        return functional.linear(LORA_SCALE * functional.linear(states, self.a), self.b)


class BranchLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = LowRank(width)
        self.value = LowRank(width)


class Gate(nn.Module):
    """Maps a query's frozen vector to one logit an axis."""

    mean: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.hidden = nn.Linear(width, GATE_WIDTH)
        self.out = nn.Linear(GATE_WIDTH, len(AXES))

    def forward(self, frozen: Tensor) -> Tensor:
        offset = GATE_MAGNIFICATION * (frozen - self.mean)
        logits: Tensor = self.out(functional.gelu(self.hidden(offset)))
        return logits


class Adapter(nn.Module):
    token_mean: Tensor

    def __init__(self, layout: Layout, width: int, depth: int) -> None:
        super().__init__()
        self.layout = layout
        self.layers = nn.ModuleDict(
            {
                str(layer): nn.ModuleDict({axis: BranchLayer(width) for axis in AXES})
                for layer in range(layout.first_layer, depth)
            }
        )
        self.gate = Gate(width)
        self.register_buffer("token_mean", torch.zeros(width))

    def branch(self, layer: int, axis: Axis) -> BranchLayer:
        return cast(BranchLayer, self.layers.get_submodule(f"{layer}.{axis}"))
