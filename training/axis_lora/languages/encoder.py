"""The multilingual encoder, which runs the frozen layers only once for each text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from axis_lora.adapter import AXES
from axis_lora.backbone import Projections
from axis_lora.encoder import MAX_TOKENS, Encoder, TokenIds
from axis_lora.network import Network, Tokens


class UnprefixedEncoder(Encoder):
    """The model was trained without e5's prefixes, so here they only say what a text is."""

    def tokenize(self, texts: Sequence[str], max_tokens: int = MAX_TOKENS) -> list[TokenIds]:
        return super().tokenize([text.split(": ", 1)[1] for text in texts], max_tokens)


@dataclass(frozen=True)
class RememberingNetwork(Network):
    """For branches in the last layer that share its feed-forward result. It takes 9 KB a token."""

    known: dict[tuple[int, ...], Tensor] = field(default_factory=dict)

    def vectors(self, tokens: Tokens) -> Tensor:
        backbone, layer, mask = self.backbone, self.backbone.depth - 1, tokens.mask
        states, query, key, value, update, frozen = self.frozen_parts(tokens)
        outputs = [frozen]
        for axis in AXES:
            branch = self.adapter.branch(layer, axis)
            inputs = Projections(query + branch.query(states), key, value + branch.value(states))
            attended = backbone.attend(layer, states, inputs, mask)
            outputs.append(backbone.close(layer, attended, update))
        sums = [mask[:, None].float() @ output for output in outputs]
        return functional.normalize(torch.cat(sums, dim=1), dim=-1)

    @torch.no_grad()
    def frozen_parts(self, tokens: Tokens) -> tuple[Tensor, ...]:
        """The last layer's input, its three projections, its feed-forward result and its output."""
        rows = [
            tuple(ids[mask].tolist()) for ids, mask in zip(tokens.ids, tokens.mask, strict=True)
        ]
        if any(row not in self.known for row in rows):
            backbone, layer = self.backbone, self.backbone.depth - 1
            # Half precision rounds less than the app's int8 graph does.
            with torch.autocast(backbone.device.type, torch.bfloat16):
                states = self.frozen_states(tokens, layer).float()
            inputs = backbone.project(layer, states)
            attended = backbone.attend(layer, states, inputs, tokens.mask)
            update = backbone.feed_forward(layer, attended)
            output = backbone.close(layer, attended, update)
            parts = torch.stack([states, inputs.query, inputs.key, inputs.value, update, output])
            for index, row in enumerate(rows):
                self.known[row] = parts[:, index, : len(row)].clone()
        by_part = zip(*(self.known[row] for row in rows), strict=True)
        return tuple(pad_sequence(list(part), batch_first=True) for part in by_part)
