"""The frozen encoder as the reader meets it: it retrieves passages and leaves their token signs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import functional

from axis_lora.centres import PREFIX_TOKENS
from axis_lora.encoder import Encoder, padded_batches
from cachegraft.data.examples import Passage
from cachegraft.words import content_tokens


@dataclass(frozen=True)
class Row:
    """What the index holds of a passage."""

    vector: Tensor
    # The kept tokens, counted from the passage's first, and their signs: [kept, width], boolean.
    tokens: Tensor
    signs: Tensor


@dataclass
class Sharer:
    encoder: Encoder
    _rows: dict[Passage, Row] = field(default_factory=dict)

    def rows(self, passages: Sequence[Passage]) -> list[Row]:
        """Reads each passage once, however often it is asked for."""
        unread = [each for each in dict.fromkeys(passages) if each not in self._rows]
        mean = self.encoder.network.adapter.token_mean
        for at, states in self._states([f"passage: {each.input}" for each in unread]):
            passage = unread[at]
            offsets = self.encoder.tokenizer.encode(passage.input, add_special_tokens=False).offsets
            starts = [start for start, _ in offsets][: len(states) - PREFIX_TOKENS]
            kept = content_tokens(passage.input, passage.date_length, starts)
            tokens = torch.tensor(kept, dtype=torch.long, device=states.device)
            self._rows[passage] = Row(_pool(states), tokens, states[tokens + PREFIX_TOKENS] > mean)
        return [self._rows[each] for each in passages]

    def lookalikes(
        self, owners: Mapping[str, Passage], passages: Sequence[Passage], count: int
    ) -> dict[str, list[str]]:
        """For each query, the texts that are retrieved first, other than that of its owner."""
        vectors = torch.stack([row.vector for row in self.rows(passages)])
        queries, found = list(owners), {}
        for at, states in self._states([f"query: {query}" for query in queries]):
            best = (vectors @ _pool(states)).topk(min(count + 1, len(passages))).indices.tolist()
            others = [passages[each] for each in best if passages[each] != owners[queries[at]]]
            found[queries[at]] = [passage.text for passage in others[:count]]
        return found

    def _states(self, texts: Sequence[str]) -> Iterable[tuple[int, Tensor]]:
        """Each text's index and last-layer states, longest first."""
        if not texts:
            return
        network, rows = self.encoder.network, self.encoder.tokenize(texts)
        order = sorted(range(len(rows)), key=lambda at: -len(rows[at]))
        indices = iter(order)
        for tokens in padded_batches([rows[at] for at in order], network.backbone.device):
            batch = network.frozen_states(tokens, network.backbone.depth)
            for states, mask in zip(batch, tokens.mask, strict=True):
                yield next(indices), states[mask]


def _pool(states: Tensor) -> Tensor:
    return functional.normalize(states.sum(dim=0), dim=0)
