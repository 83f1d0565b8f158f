"""Deals the batches: public questions at first, then more and more of the diary's kind."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Literal

from axis_lora.data.corpus import load_pairs
from axis_lora.data.names import Names
from cachegraft.batches import Item, bucket, tokenize
from cachegraft.data.diary import Diary
from cachegraft.data.examples import Example, load_own_readings
from cachegraft.data.pairs import pair_examples
from cachegraft.data.public import load_public, public_examples
from cachegraft.data.settings import Settings
from cachegraft.data.wording import Wording
from cachegraft.recipe import Recipe
from cachegraft.sharer import Sharer

LOOKALIKES = 3

# "fixed" is "own" with one setting for each text, so that its cache can be kept.
Deck = Literal["public", "own", "fixed"]

log = logging.getLogger(__name__)


class Curriculum:
    """What is dealt depends only on the recipe and on `dealt`, so a run can be taken up again."""

    def __init__(self, sharer: Sharer, recipe: Recipe, data: Path | None, folder: Path) -> None:
        self.dealt: Counter[Deck] = Counter()
        self._sharer, self._recipe = sharer, recipe
        self._public = load_public(data) if data else {}
        most = recipe.passages or None
        self._readings = load_own_readings(held_out=False)[:most]
        self._events = [each for events in load_pairs("train").values() for each in events][:most]
        self._names = Names.generate(recipe.seed)
        self._wording = Wording.learn(self._readings)
        self._lookalikes = self._mine(folder / "lookalikes.json")
        self._decks: dict[Deck, Iterator[list[Item]]] = {}

    def deal(self, progress: float, random: Random) -> list[Item]:
        recipe = self._recipe
        deck: Deck = "fixed"
        if progress < recipe.shared_share:
            share = recipe.public_share * (1 - progress / recipe.shared_share)
            deck = "public" if self._public and random.random() < share else "own"
        if deck not in self._decks:
            self._decks[deck] = self._batches(deck, skip=self.dealt[deck])
        self.dealt[deck] += 1
        return next(self._decks[deck])

    def examples(self, deck: Deck, random: Random) -> Iterator[Example]:
        """One pass over a deck's data."""
        if deck == "public":
            yield from public_examples(self._public, random)
            return
        settings = Settings(self._names, is_fixed=deck == "fixed")
        yield from Diary(self._readings, self._lookalikes, self._wording, settings).examples(random)
        yield from pair_examples(self._events, settings, random)

    def _batches(self, deck: Deck, skip: int) -> Iterator[list[Item]]:
        random = Random(f"{self._recipe.seed} {deck}")
        while True:
            items = tokenize(self._sharer.encoder.tokenizer, self.examples(deck, random))
            random.shuffle(items)
            batches = bucket(items, self._recipe.batch_tokens)
            random.shuffle(batches)
            log.info("A pass over %s data: %d examples, %d batches", deck, len(items), len(batches))
            yield from batches[skip:]
            skip = max(0, skip - len(batches))

    def _mine(self, path: Path) -> dict[str, list[str]]:
        if not path.exists():
            log.info("Retrieving lookalikes")
            settings = Settings(self._names, is_fixed=True)
            passages = [settings.passage(each.text, Random()) for each in self._readings]
            owners = {
                query: passage
                for reading, passage in zip(self._readings, passages, strict=True)
                for query in (*(asked for asked, answer in reading.asks if answer), reading.true[0])
            }
            path.write_text(json.dumps(self._sharer.lookalikes(owners, passages, LOOKALIKES)))
        lookalikes: dict[str, list[str]] = json.loads(path.read_text())
        return lookalikes
