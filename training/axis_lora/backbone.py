"""A BERT encoder, in pieces small enough to run a layer once per branch."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

HEAD_WIDTH = 32
LAYER_NORM_EPSILON = 1e-12


@dataclass(frozen=True)
class Projections:
    """One layer's attention inputs, each [texts, tokens, width]."""

    query: Tensor
    key: Tensor
    value: Tensor


class Backbone:
    """BERT over a checkpoint's own tensors. Only a tensor that asks for gradients is trained."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights = weights
        words = weights["embeddings.word_embeddings.weight"]
        self.width = words.shape[1]
        self.device = words.device
        self.depth = sum(name.endswith("attention.self.key.weight") for name in weights)

    def embed(self, ids: Tensor, types: Tensor | int = 0) -> Tensor:
        states = (
            self.weights["embeddings.word_embeddings.weight"][ids]
            + self.weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
            + self.weights["embeddings.token_type_embeddings.weight"][types]
        )
        return self._norm("embeddings.LayerNorm", states)

    def project(self, layer: int, states: Tensor) -> Projections:
        name = f"encoder.layer.{layer}.attention.self"
        return Projections(
            query=self._linear(f"{name}.query", states),
            key=self._linear(f"{name}.key", states),
            value=self._linear(f"{name}.value", states),
        )

    def attend(self, layer: int, states: Tensor, inputs: Projections, mask: Tensor) -> Tensor:
        """The state after the attention block's LayerNorm."""
        mixed = functional.scaled_dot_product_attention(
            _split_heads(inputs.query),
            _split_heads(inputs.key),
            _split_heads(inputs.value),
            attn_mask=mask[:, None, None, :],
        )
        name = f"encoder.layer.{layer}.attention.output"
        update = self._linear(f"{name}.dense", mixed.transpose(1, 2).flatten(2))
        return self._norm(f"{name}.LayerNorm", states + update)

    def feed_forward(self, layer: int, attended: Tensor) -> Tensor:
        """What the feed-forward block adds to its input."""
        name = f"encoder.layer.{layer}"
        hidden = functional.gelu(self._linear(f"{name}.intermediate.dense", attended))
        return self._linear(f"{name}.output.dense", hidden)

    def close(self, layer: int, attended: Tensor, update: Tensor) -> Tensor:
        """The layer's output, from its attended state and a feed-forward update."""
        return self._norm(f"encoder.layer.{layer}.output.LayerNorm", attended + update)

    def run_layer(self, layer: int, states: Tensor, mask: Tensor) -> Tensor:
        attended = self.attend(layer, states, self.project(layer, states), mask)
        return self.close(layer, attended, self.feed_forward(layer, attended))

    def _linear(self, name: str, states: Tensor) -> Tensor:
        return functional.linear(states, *self._weight_and_bias(name))

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = self._weight_and_bias(name)
        return torch.layer_norm(states, (self.width,), weight, bias, LAYER_NORM_EPSILON)

    def _weight_and_bias(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]


def _split_heads(states: Tensor) -> Tensor:
    texts, tokens, width = states.shape
    return states.view(texts, tokens, width // HEAD_WIDTH, HEAD_WIDTH).transpose(1, 2)
