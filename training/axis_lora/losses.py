"""The training objective."""

import torch
from torch import Tensor
from torch.nn import functional

from axis_lora.adapter import AXES, Gate
from axis_lora.data.batches import Batch
from axis_lora.data.labels import kinship, relevance, same_value
from axis_lora.data.memories import Memory
from axis_lora.data.queries import Query
from axis_lora.encoder import Encoder
from axis_lora.recipe import Recipe
from axis_lora.scoring import adapted_scores
from axis_lora.sparsemax import sparsemax_loss

KINSHIP_TEMPERATURE = 0.05
# Finite, so that a row with nothing to contrast gives no NaN.
EXCLUDED_LOGIT = -1e4


def batch_losses(encoder: Encoder, batch: Batch, recipe: Recipe) -> dict[str, Tensor]:
    """The weighted terms of the loss, by name."""
    gate = encoder.network.adapter.gate
    # Half precision speeds a GPU up, and rounds less than the app's int8 graph does.
    is_gpu = encoder.network.backbone.device.type == "cuda"
    with torch.autocast("cuda", torch.bfloat16, enabled=is_gpu):
        queries, passages = encode_batch(encoder, batch)
    tells, fits = (mask.to(queries.device) for mask in relevance(batch))
    logits = adapted_scores(queries, passages, gate) / recipe.temperature
    return {
        "ranking": contrastive_loss(logits, fits, ~fits),
        "event": recipe.event_weight * contrastive_loss(logits, tells, ~tells),
        "kinship": recipe.kinship_weight * kinship_loss(passages, batch.memories),
        "anchor": recipe.anchor_weight * anchor_loss(torch.cat([queries, passages])),
        "gate": gate_loss(gate, queries[:, 0], batch.queries),
    }


def encode_batch(encoder: Encoder, batch: Batch) -> tuple[Tensor, Tensor]:
    texts = [query.text for query in batch.queries] + [each.passage for each in batch.memories]
    vectors = encoder.encode(texts)
    return vectors[: len(batch.queries)], vectors[len(batch.queries) :]


def contrastive_loss(logits: Tensor, positives: Tensor, negatives: Tensor) -> Tensor:
    """InfoNCE of each positive against its row's negatives. Positives do not compete."""
    rivals = logits.masked_fill(~negatives, EXCLUDED_LOGIT).logsumexp(dim=1, keepdim=True)
    counts = positives.sum(dim=1)
    rows = (functional.softplus(rivals - logits) * positives).sum(dim=1) / counts.clamp(min=1)
    return rows.sum() / (counts > 0).sum().clamp(min=1)


def kinship_loss(passages: Tensor, memories: list[Memory]) -> Tensor:
    """Makes a branch's nearest passages those that share its axis, whatever else they share."""
    kin = {axis: mask.to(passages.device) for axis, mask in kinship(memories).items()}
    # Copies of one text are alike in every branch already, and would teach nothing as positives.
    is_copy = same_value([memory.template for memory in memories]).to(passages.device)
    is_self = torch.eye(len(memories), dtype=torch.bool, device=passages.device)
    losses = []
    for index, axis in enumerate(AXES, start=1):
        logits = passages[:, index] @ passages[:, index].T / KINSHIP_TEMPERATURE
        positives = kin[axis] & ~(is_self if axis == "event" else is_copy)
        losses.append(contrastive_loss(logits, positives, ~kin[axis] & ~is_self))
    return torch.stack(losses).mean()


def anchor_loss(vectors: Tensor) -> Tensor:
    return (vectors[:, 1:] - vectors[:, :1]).square().sum(dim=-1).mean()


def gate_loss(gate: Gate, frozen: Tensor, queries: list[Query]) -> Tensor:
    targets = torch.tensor([query.gate_target() for query in queries], device=frozen.device)
    # SQuAD's questions name dates, places and people that nothing has labelled.
    is_labelled = torch.tensor(
        [query.event is None or query.event.source != "article" for query in queries],
        device=frozen.device,
    )
    return (sparsemax_loss(gate(frozen), targets) * is_labelled).mean()
