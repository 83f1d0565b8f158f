"""The numbers that shape a training run. Each is an option of the train command."""

from dataclasses import dataclass

from axis_lora.errors import InputError


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    steps: int = 900
    # Queries a step. Each brings about four passages.
    batch_size: int = 128
    learning_rate: float = 8e-3
    gate_learning_rate: float = 2e-3
    # Far below the usual 0.05, because e5's cosines lie close together.
    temperature: float = 0.01
    # Holds the branches near the frozen vector, which also keeps them steady under int8.
    anchor_weight: float = 1.0
    # The right event in the wrong setting is still better than the wrong event.
    event_weight: float = 0.5
    # Draws together, in each branch, the memories that share its axis.
    kinship_weight: float = 0.2
    # Mined hard negatives to draw from, for each event. 0 skips the mining.
    lookalikes: int = 20
    validations: int = 6
    validation_batches: int = 8

    def __post_init__(self) -> None:
        for name in ("steps", "batch_size", "temperature", "validations", "validation_batches"):
            if getattr(self, name) <= 0:
                raise InputError(f"--{name.replace('_', '-')} must be above zero.")
