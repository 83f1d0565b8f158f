"""Texts to vectors: the tokenizer and the network, with batching by length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from axis_lora.adapter_file import load_adapter
from axis_lora.backbone import Backbone
from axis_lora.base import E5, TOKENIZER_FILE, WEIGHTS_FILE, BaseModel, base_file
from axis_lora.network import Network, Tokens

MAX_TOKENS = 512
# A CPU wants batches that fit its caches and waste little on padding; a GPU wants few of them.
BATCH_TOKENS_ON_CPU = 1_024
BATCH_TOKENS_ON_GPU = 65_536

TokenIds = Sequence[int]


@dataclass(frozen=True)
class Encoder:
    tokenizer: Tokenizer
    network: Network

    def tokenize(self, texts: Sequence[str], max_tokens: int = MAX_TOKENS) -> list[TokenIds]:
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(max_tokens)
        return [encoding.ids for encoding in self.tokenizer.encode_batch_fast(list(texts))]

    def encode(self, texts: Sequence[str], max_tokens: int = MAX_TOKENS) -> Tensor:
        """[texts, 5, width], in the order given. Texts carry their own prefix."""
        return self.encode_ids(self.tokenize(texts, max_tokens))

    def encode_ids(self, rows: Sequence[TokenIds]) -> Tensor:
        device = self.network.backbone.device
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
        batches = padded_batches([rows[index] for index in order], device)
        vectors = torch.cat([self.network.vectors(batch) for batch in batches])
        return vectors[torch.tensor(order, device=device).argsort()]


def padded_batches(longest_first: Sequence[TokenIds], device: torch.device) -> Iterator[Tokens]:
    """Batches within the device's budget, in which no row is more than half padding."""
    budget = BATCH_TOKENS_ON_CPU if device.type == "cpu" else BATCH_TOKENS_ON_GPU
    batch: list[TokenIds] = []
    for row in longest_first:
        if batch and ((len(batch) + 1) * len(batch[0]) > budget or 2 * len(row) < len(batch[0])):
            yield pad(batch, device)
            batch = []
        batch.append(row)
    yield pad(batch, device)


def pad(rows: Sequence[TokenIds], device: torch.device) -> Tokens:
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, dtype=np.int64)
    ids[mask] = np.concatenate(rows)
    return Tokens(torch.from_numpy(ids).to(device), torch.from_numpy(mask).to(device))


def load_base(
    folder: Path | None, device: str, model: BaseModel = E5
) -> tuple[Tokenizer, Backbone]:
    tokenizer = Tokenizer.from_file(str(base_file(TOKENIZER_FILE, folder, model)))
    weights = load_file(base_file(WEIGHTS_FILE, folder, model))
    on_device = {name: weight.float().to(device) for name, weight in weights.items()}
    return tokenizer, Backbone(on_device)


def load_encoder(adapter_path: Path, base_folder: Path | None, device: str) -> Encoder:
    tokenizer, backbone = load_base(base_folder, device)
    adapter = load_adapter(adapter_path, backbone.width, backbone.depth).to(device)
    return Encoder(tokenizer, Network(backbone, adapter))
