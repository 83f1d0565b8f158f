"""The reader's network: a small BERT whose keys and values take in the sharer's cache."""

from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from axis_lora.backbone import Backbone, Projections
from axis_lora.base import WEIGHTS_FILE
from axis_lora.errors import InputError
from cachegraft.batches import MAX_TOKENS, Batch

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
REVISION = "233902d25c440f23af6f7d6e94d2946bac0bee0a"
WORDS = "embeddings.word_embeddings.weight"
POSITIONS = "embeddings.position_embeddings.weight"
# The ranker's logits run from -11 to 11, far surer than it has a right to be about a diary.
RANKER_SCALE = 0.25


@dataclass(frozen=True)
class Logits:
    # [examples]
    support: Tensor
    # [examples, tokens, 2]: start and end.
    span: Tensor


class Receiver:
    """Layers below `first_layer` are frozen and have no fuser."""

    def __init__(self, weights: dict[str, Tensor], first_layer: int) -> None:
        self.weights = weights
        self.first_layer = first_layer
        self.backbone = Backbone(weights)

    @property
    def has_fuser(self) -> bool:
        return any(name.startswith("fuser.") for name in self.weights)

    def trainable(self) -> dict[str, Tensor]:
        frozen = ("embeddings.", *(f"encoder.layer.{at}." for at in range(self.first_layer)))
        return {name: each for name, each in self.weights.items() if not name.startswith(frozen)}

    def grafted(self) -> "Receiver":
        """A copy with a fuser of zeros, which therefore reads just as this one does."""
        width = self.backbone.width
        fuser = {
            f"fuser.{layer}.{part}.weight": torch.zeros(width, width, device=self.backbone.device)
            for layer in range(self.first_layer, self.backbone.depth)
            for part in ("key", "value")
        }
        copies = {name: weight.detach().clone() for name, weight in self.trainable().items()}
        return Receiver(self.weights | copies | fuser, self.first_layer)

    def text_only(self) -> "Receiver":
        kept = {name: each for name, each in self.weights.items() if not name.startswith("fuser.")}
        return Receiver(kept, self.first_layer)

    def read(self, batch: Batch, cache: Tensor | None) -> Logits:
        return self.upper(self.lower(batch), batch.mask, cache)

    def lower(self, batch: Batch) -> Tensor:
        """The states after the frozen layers, which a graft and its twin share."""
        states = self.backbone.embed(batch.ids, batch.types)
        for layer in range(self.first_layer):
            states = self.backbone.run_layer(layer, states, batch.mask)
        return states

    def upper(
        self, states: Tensor, mask: Tensor, cache: Tensor | None, *, wants_span: bool = True
    ) -> Logits:
        backbone = self.backbone
        for layer in range(self.first_layer, backbone.depth):
            inputs = backbone.project(layer, states)
            if cache is not None and self.has_fuser:
                key, value = (self._linear(f"fuser.{layer}.{to}", cache) for to in ("key", "value"))
                inputs = Projections(inputs.query, inputs.key + key, inputs.value + value)
            if layer == backbone.depth - 1 and not wants_span:
                # Support rests on the first token alone, which spares most of the last layer.
                states = states[:, :1]
                inputs = Projections(inputs.query[:, :1], inputs.key, inputs.value)
            attended = backbone.attend(layer, states, inputs, mask)
            states = backbone.close(layer, attended, backbone.feed_forward(layer, attended))
        pooled = self._linear("pooler.dense", states[:, 0]).tanh()
        return Logits(self._linear("support", pooled)[:, 0], self._linear("span", states))

    def _linear(self, name: str, states: Tensor) -> Tensor:
        weights = self.weights
        return functional.linear(states, weights[f"{name}.weight"], weights.get(f"{name}.bias"))


def untrained_receiver(folder: Path | None, words: Tensor, first_layer: int) -> Receiver:
    """The published ranker on the sharer's word table, with a span head of zeros."""
    path = folder / WEIGHTS_FILE if folder else None
    try:
        ranker = load_file(path or hf_hub_download(REPOSITORY, WEIGHTS_FILE, revision=REVISION))
        weights = {
            name.removeprefix("bert."): weight
            for name, weight in ranker.items()
            if weight.is_floating_point()
        }
        weights["support.weight"] = weights.pop("classifier.weight") * RANKER_SCALE
        weights["support.bias"] = weights.pop("classifier.bias") * RANKER_SCALE + 1
        weights[POSITIONS] = weights[POSITIONS][:MAX_TOKENS]
    except (OSError, SafetensorError, KeyError) as error:
        raise InputError(f"Cannot load {REPOSITORY} from {folder or 'the hub'}: {error}") from error
    weights |= {"span.weight": torch.zeros(2, words.shape[1]), "span.bias": torch.zeros(2)}
    on_device = {name: weight.float().to(words.device).clone() for name, weight in weights.items()}
    receiver = Receiver(on_device | {WORDS: words}, first_layer)
    if first_layer >= receiver.backbone.depth:
        raise InputError(f"--frozen-layers must be below {receiver.backbone.depth}.")
    return receiver
