"""Reads and writes reader.safetensors, the file that the app's reader is built from."""

from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from axis_lora.errors import InputError
from cachegraft.receiver import WORDS, Receiver

FORMAT_VERSION = 1
# Seven bits, as in tools/model/quantize.ts.
WEIGHT_LIMIT = 63
QUANTIZED = ("encoder.", "fuser.", "pooler.")


def save_reader(receiver: Receiver, path: Path) -> None:
    """Leaves out the word table, which the app has from the sharer."""
    tensors = {
        name: each.detach().cpu() for name, each in receiver.weights.items() if name != WORDS
    }
    for name, weight in list(tensors.items()):
        if weight.dim() == 2 and name.startswith(QUANTIZED):
            scales = weight.abs().amax(dim=1) / WEIGHT_LIMIT
            scales[scales == 0] = 1
            tensors[name] = (weight.T / scales).round().to(torch.int8).contiguous()
            tensors[_scales_name(name)] = scales
    metadata = {
        "version": str(FORMAT_VERSION),
        "layers": str(receiver.backbone.depth),
        "first_fused_layer": str(receiver.first_layer),
    }
    save_file(tensors, path, metadata)


def load_reader(path: Path, words: Tensor) -> Receiver:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        if int(metadata["version"]) > FORMAT_VERSION:
            raise InputError(f"{path} has format version {metadata['version']}, which is newer.")
        first_layer = int(metadata["first_fused_layer"])
        tensors = load_file(path, str(words.device))
        for name in [name for name, each in tensors.items() if each.dtype == torch.int8]:
            tensors[name] = (tensors[name] * tensors.pop(_scales_name(name))).T.contiguous()
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise InputError(f"{path} is not a reader: {error}") from error
    return Receiver(tensors | {WORDS: words}, first_layer)


def _scales_name(name: str) -> str:
    return name.removesuffix("weight") + "scales"
