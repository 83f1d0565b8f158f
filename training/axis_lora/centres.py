"""The two means that the adapter file carries. Both belong to the frozen encoder."""

from random import Random

import torch
from torch import Tensor

from axis_lora.data.batches import Batch, draw_batch
from axis_lora.data.events import Corpus
from axis_lora.data.names import Names
from axis_lora.encoder import Encoder, padded_batches

SAMPLE_QUERIES = 128
# [CLS], "passage" and the colon.
PREFIX_TOKENS = 3
STOP_WORDS = frozenset(
    """a an the and or but of to in on at for with from by as is was were are be been am i me my
    we our you your he she it they his her its their this that had has have do did not so s t
    """.split()
)


def set_centres(encoder: Encoder, corpus: Corpus, seed: int) -> None:
    sample = draw_batch(corpus, Names.generate(seed), SAMPLE_QUERIES, Random(seed))
    encoder.network.adapter.gate.mean.copy_(query_mean(encoder, sample))
    encoder.network.adapter.token_mean.copy_(token_mean(encoder, sample))


@torch.no_grad()
def query_mean(encoder: Encoder, batch: Batch) -> Tensor:
    return encoder.encode([query.text for query in batch.queries])[:, 0].mean(dim=0)


@torch.no_grad()
def token_mean(encoder: Encoder, batch: Batch) -> Tensor:
    """The mean last-layer state of content tokens, which token evidence subtracts."""
    backbone = encoder.network.backbone
    vocabulary = encoder.tokenizer.get_vocab()
    content = [number for token, number in vocabulary.items() if _is_content(token)]
    content_ids = torch.tensor(content, device=backbone.device)

    rows = encoder.tokenize([memory.passage for memory in batch.memories])
    states = []
    for tokens in padded_batches(sorted(rows, key=len, reverse=True), backbone.device):
        is_kept = torch.isin(tokens.ids, content_ids) & tokens.mask
        is_kept[:, :PREFIX_TOKENS] = False
        states.append(encoder.network.frozen_states(tokens, backbone.depth)[is_kept])
    return torch.cat(states).mean(dim=0)


def _is_content(token: str) -> bool:
    return token.removeprefix("##").isalnum() and token not in STOP_WORDS
