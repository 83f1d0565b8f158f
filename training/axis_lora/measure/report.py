"""Bootstrap intervals, and tables to print."""

from collections.abc import Sequence

import torch
from torch import Tensor

RESAMPLES = 2_000
BOOTSTRAP_SEED = 0

Row = Sequence[str]


def bootstrap_interval(*samples: Tensor) -> tuple[float, float]:
    """A 95% interval for the mean of the samples' means, each sample resampled on its own."""
    generator = torch.Generator().manual_seed(BOOTSTRAP_SEED)
    means = [
        sample[torch.randint(len(sample), (RESAMPLES, len(sample)), generator=generator)].mean(1)
        for sample in samples
    ]
    low, high = torch.stack(means).mean(dim=0).quantile(torch.tensor([0.025, 0.975])).tolist()
    return low, high


def points(*samples: Tensor, sign: str = "") -> str:
    """The mean of the samples' means out of 100, with its interval."""
    mean = torch.stack([sample.mean() for sample in samples]).mean().item()
    low, high = bootstrap_interval(*samples)
    return f"{100 * mean:{sign}.1f} ({100 * low:{sign}.1f} to {100 * high:{sign}.1f})"


def markdown_table(heading: Row, rows: Sequence[Row]) -> str:
    lines = (heading, ["---"] * len(heading), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
