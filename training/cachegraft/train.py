"""The training loop: a text-only stage, then the graft and its twin on the same batches."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from axis_lora.train import WARM_UP_SHARE
from cachegraft.batches import Batch
from cachegraft.curriculum import Curriculum
from cachegraft.learner import Learner, losses
from cachegraft.reader_file import save_reader
from cachegraft.receiver import Receiver
from cachegraft.recipe import Recipe
from cachegraft.sharer import Sharer

CHECKPOINT_FILE = "checkpoint.pt"
READER_FILE = "reader.safetensors"
TWIN_FILE = "twin.safetensors"
SAVE_EVERY_STEPS = 50
# The rate holds until this point, so that the fork still has enough of it to learn with.
DECAY_FROM = 0.4

log = logging.getLogger(__name__)


class Run:
    def __init__(
        self, receiver: Receiver, sharer: Sharer, curriculum: Curriculum, recipe: Recipe
    ) -> None:
        self.twin = Learner(receiver, recipe)
        self.graft: Learner | None = None
        self.step, self.examples, self.seconds = 0, 0, 0.0
        self._sharer, self._curriculum, self._recipe = sharer, curriculum, recipe
        self._losses: dict[str, list[float]] = defaultdict(list)

    @property
    def progress(self) -> float:
        recipe = self._recipe
        return self.seconds / 60 / recipe.minutes if recipe.minutes else self.step / recipe.steps

    def finish(self, folder: Path) -> None:
        """Trains to the end of the schedule, from the folder's checkpoint if it has one."""
        if (folder / CHECKPOINT_FILE).exists():
            self._restore(folder / CHECKPOINT_FILE)
            log.info("Resuming after step %d", self.step)
        started = time.monotonic() - self.seconds
        while self.progress < 1:
            self.advance()
            self.seconds = time.monotonic() - started
            if self.step % SAVE_EVERY_STEPS == 0 or self.step == 1 or self.progress >= 1:
                self._log()
                self.save(folder)

    def advance(self) -> None:
        recipe, progress = self._recipe, self.progress
        if progress >= recipe.shared_share and not self.graft:
            log.info("Forking into the graft and its twin after step %d", self.step)
            self.graft = self.twin.grafted()
        random = Random(f"{recipe.seed} {self.step}")
        for _ in range(recipe.batches):
            items = self._curriculum.deal(progress, random)
            self._learn(Batch.of(items, self.twin.receiver.backbone.device), random)
            self.examples += len(items)
        for learner in self._learners().values():
            learner.step(rate_share(progress))
        self.step += 1

    def save(self, folder: Path) -> None:
        state = {
            "counts": (self.step, self.examples, self.seconds),
            "dealt": dict(self._curriculum.dealt),
            "learners": {name: each.state() for name, each in self._learners().items()},
        }
        # Renamed into place, so that a run stopped midway leaves whole files.
        partial = folder / "partial"
        torch.save(state, partial)
        partial.replace(folder / CHECKPOINT_FILE)
        graft = self.graft.receiver if self.graft else self.twin.receiver.grafted()
        for name, receiver in ((READER_FILE, graft), (TWIN_FILE, self.twin.receiver)):
            save_reader(receiver, partial)
            partial.replace(folder / name)

    def _restore(self, path: Path) -> None:
        state = torch.load(path, map_location=self.twin.receiver.backbone.device)
        self.step, self.examples, self.seconds = state["counts"]
        self._curriculum.dealt.update(state["dealt"])
        if "graft" in state["learners"]:
            self.graft = self.twin.grafted()
        for name, learner in self._learners().items():
            learner.restore(state["learners"][name])

    def _learners(self) -> dict[str, Learner]:
        return {"twin": self.twin} | ({"graft": self.graft} if self.graft else {})

    def _learn(self, batch: Batch, random: Random) -> None:
        with self._precision(batch):
            states, cache = self.twin.receiver.lower(batch), None
        if self.graft:
            is_embedded = [random.random() >= self._recipe.uncached_share for _ in batch.items]
            cache = batch.cache(self._sharer, is_embedded)
        wants_span = batch.items[0].example.asks_span
        for name, learner in self._learners().items():
            with self._precision(batch):
                logits = learner.receiver.upper(states, batch.mask, cache, wants_span=wants_span)
                terms = losses(logits, batch)
            torch.autograd.backward(torch.stack(list(terms.values())).sum() / self._recipe.batches)
            for task, loss in terms.items():
                self._losses[f"{name} {task}"].append(loss.item())

    @contextmanager
    def _precision(self, batch: Batch) -> Iterator[None]:
        if self._recipe.bits == 32:
            yield
            return
        # On a CPU, the fused attention is slower in bfloat16 than the plain one.
        with torch.autocast(batch.ids.device.type, torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
            yield

    def _log(self) -> None:
        terms = ", ".join(
            f"{name} {fmean(each):.3f}" for name, each in sorted(self._losses.items())
        )
        share = 100 * min(1, self.progress)
        log.info("Step %d (%.0f%%, %d examples): %s", self.step, share, self.examples, terms)
        self._losses.clear()


def rate_share(progress: float) -> float:
    """A linear warm-up from a tenth, a plateau, then a linear decay."""
    return min(0.1 + progress / WARM_UP_SHARE, 1, (1 - progress) / (1 - DECAY_FROM))
