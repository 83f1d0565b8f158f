"""The paper's gated sum."""

import torch
from torch import Tensor

from axis_lora.adapter import Gate
from axis_lora.sparsemax import sparsemax

BRANCH_WEIGHT = 0.25


def gated_queries(queries: Tensor, gate: Gate) -> Tensor:
    """Each query's five vectors, weighted, so that a score is one dot product.

    No gradient reaches the gate this way: it learns from its own labels, to stay readable.
    """
    with torch.no_grad():
        branches = BRANCH_WEIGHT * sparsemax(gate(queries[:, 0]))
        weights = torch.cat([torch.ones_like(branches[:, :1]), branches], dim=1)
    return queries * weights[..., None]


def adapted_scores(queries: Tensor, passages: Tensor, gate: Gate) -> Tensor:
    """[queries, passages]"""
    return gated_queries(queries, gate).flatten(1) @ passages.flatten(1).T


def frozen_scores(queries: Tensor, passages: Tensor) -> Tensor:
    return queries[:, 0] @ passages[:, 0].T
