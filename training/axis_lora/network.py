"""The frozen encoder and its branches: token ids to five vectors, shared layers run once."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from axis_lora.adapter import AXES, Adapter, BranchLayer
from axis_lora.backbone import Backbone, Projections


@dataclass(frozen=True)
class Tokens:
    """A padded batch, [texts, tokens]. The mask is false on padding."""

    ids: Tensor
    mask: Tensor


@dataclass(frozen=True)
class Network:
    backbone: Backbone
    adapter: Adapter

    def vectors(self, tokens: Tokens) -> Tensor:
        """[texts, 5, width]: the frozen vector, then one for each axis, all of unit length."""
        mask = tokens.mask
        frozen = self.frozen_states(tokens, self.adapter.layout.first_layer)
        branches = [frozen] * len(AXES)
        for layer in range(self.adapter.layout.first_layer, self.backbone.depth):
            frozen, branches = self._run_adapted_layer(layer, frozen, branches, mask)
        return torch.stack([_pool(states, mask) for states in (frozen, *branches)], dim=1)

    def frozen_states(self, tokens: Tokens, layers: int) -> Tensor:
        """The token states after the first so many layers."""
        states = self.backbone.embed(tokens.ids)
        for layer in range(layers):
            states = self.backbone.run_layer(layer, states, tokens.mask)
        return states

    def _run_adapted_layer(
        self, layer: int, frozen: Tensor, branches: list[Tensor], mask: Tensor
    ) -> tuple[Tensor, list[Tensor]]:
        backbone = self.backbone
        frozen_inputs = backbone.project(layer, frozen)
        frozen_attended = backbone.attend(layer, frozen, frozen_inputs, mask)
        frozen_update = backbone.feed_forward(layer, frozen_attended)
        is_shared = self.adapter.layout.shares_feed_forward and layer == backbone.depth - 1

        outputs = []
        for axis, states in zip(AXES, branches, strict=True):
            inputs = frozen_inputs if states is frozen else backbone.project(layer, states)
            inputs = _adapt(inputs, self.adapter.branch(layer, axis), states)
            attended = backbone.attend(layer, states, inputs, mask)
            update = frozen_update if is_shared else backbone.feed_forward(layer, attended)
            outputs.append(backbone.close(layer, attended, update))
        return backbone.close(layer, frozen_attended, frozen_update), outputs


def _adapt(inputs: Projections, branch: BranchLayer, states: Tensor) -> Projections:
    return Projections(
        query=inputs.query + branch.query(states),
        key=inputs.key,
        value=inputs.value + branch.value(states),
    )


def _pool(states: Tensor, mask: Tensor) -> Tensor:
    return functional.normalize((states * mask[..., None]).sum(dim=1), dim=-1)
