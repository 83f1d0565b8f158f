"""Examples to tensors: `[CLS] query [SEP] passage [SEP]`, batched by length."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from axis_lora.encoder import pad
from axis_lora.errors import InputError
from cachegraft.data.examples import Example, find_answer
from cachegraft.sharer import Sharer

MAX_QUERY_TOKENS = 48
MAX_PASSAGE_TOKENS = 205
MAX_TOKENS = MAX_QUERY_TOKENS + MAX_PASSAGE_TOKENS + 3


@dataclass(frozen=True)
class Item:
    """A tokenized example."""

    example: Example
    ids: list[int]
    # Where the passage starts in `ids`, and each of its tokens' characters in the passage.
    first: int
    offsets: list[tuple[int, int]]

    @property
    def span(self) -> tuple[int, int]:
        """The answer's first and last token. The first token of all stands for no answer."""
        passage, answer = self.example.passage, self.example.answer
        if answer is None:
            return 0, 0
        start, end = (at + len(passage.lead) for at in find_answer(passage.text, answer))
        inside = [at for at, (a, b) in enumerate(self.offsets, self.first) if a < end and b > start]
        return (inside[0], inside[-1]) if inside else (0, 0)


@dataclass(frozen=True)
class Batch:
    items: Sequence[Item]
    # Each [examples, tokens]. The mask is false on padding.
    ids: Tensor
    types: Tensor
    mask: Tensor

    @classmethod
    def of(cls, items: Sequence[Item], device: torch.device) -> "Batch":
        tokens = pad([item.ids for item in items], device)
        firsts = torch.tensor([item.first for item in items], device=device)
        types = torch.arange(tokens.ids.shape[1], device=device) >= firsts[:, None]
        return cls(items, tokens.ids, types.long(), tokens.mask)

    def cache(self, sharer: Sharer, is_embedded: Sequence[bool] | None = None) -> Tensor:
        """[examples, tokens, width]: ±1 on the tokens that the index keeps, and 0 elsewhere."""
        width = sharer.encoder.network.backbone.width
        cache = torch.zeros(*self.ids.shape, width, device=self.ids.device)
        chosen = [at for at in range(len(self.items)) if is_embedded is None or is_embedded[at]]
        rows = sharer.rows([self.items[at].example.passage for at in chosen])
        for at, row in zip(chosen, rows, strict=True):
            item = self.items[at]
            fits = row.tokens < len(item.offsets)
            cache[at, item.first + row.tokens[fits]] = row.signs[fits] * 2.0 - 1
        return cache


def tokenize(tokenizer: Tokenizer, examples: Iterable[Example]) -> list[Item]:
    tokenizer.no_padding()
    opening, separator = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
    if opening is None or separator is None:
        raise InputError("The base model's tokenizer lacks [CLS] or [SEP].")
    items = []
    for example in examples:
        query = tokenizer.encode(example.query, add_special_tokens=False).ids[:MAX_QUERY_TOKENS]
        passage = tokenizer.encode(example.passage.input, add_special_tokens=False)
        ids = [opening, *query, separator, *passage.ids[:MAX_PASSAGE_TOKENS], separator]
        items.append(Item(example, ids, len(query) + 2, passage.offsets[:MAX_PASSAGE_TOKENS]))
    return items


def bucket(items: Iterable[Item], budget: int) -> list[list[Item]]:
    """Groups of about `budget` tokens, alike in length and in whether they ask for a span."""
    groups: list[list[Item]] = []
    for item in sorted(items, key=lambda each: (each.example.asks_span, len(each.ids))):
        is_alike = groups and groups[-1][0].example.asks_span == item.example.asks_span
        if is_alike and (len(groups[-1]) + 1) * len(item.ids) <= budget:
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups
