"""The numbers that shape a training run. Each is an option of the train command."""

from dataclasses import dataclass

from axis_lora.errors import InputError


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    steps: int = 2_000
    # Above 0, the schedule follows the clock instead of the steps, and ends after this long.
    minutes: float = 0.0
    # A step takes this many batches, each of one length and one task.
    batches: int = 3
    batch_tokens: int = 560
    learning_rate: float = 1.5e-4
    head_learning_rate: float = 1e-3
    fuser_learning_rate: float = 2e-4
    frozen_layers: int = 2
    # 16 multiplies in bfloat16, which is faster only on processors that have it.
    bits: int = 32
    # How much of the schedule is text-only, before it forks into the graft and its twin.
    shared_share: float = 0.88
    # The public sets' share of the first batches. It falls to nothing at the fork.
    public_share: float = 0.6
    # The share of passages that the graft reads as if they were not yet embedded.
    uncached_share: float = 0.2
    # Above 0, only this many of the project's passages and pairs are used: for a small run.
    passages: int = 0

    def __post_init__(self) -> None:
        if self.bits not in (16, 32):
            raise InputError("--bits must be 16 or 32.")
        for name, value in vars(self).items():
            flag = f"--{name.replace('_', '-')}"
            if value <= 0 and name in ("steps", "batches", "batch_tokens"):
                raise InputError(f"{flag} must be above zero.")
            if value < 0:
                raise InputError(f"{flag} cannot be negative.")
            if value >= 1 and name.endswith("share"):
                raise InputError(f"{flag} must be below 1.")
