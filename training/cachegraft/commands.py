"""What each command does with its options."""

import json
from argparse import Namespace
from dataclasses import asdict, fields
from pathlib import Path

from torch import Tensor

from axis_lora.encoder import load_encoder
from axis_lora.errors import InputError
from cachegraft.curriculum import Curriculum
from cachegraft.data.examples import load_own_readings
from cachegraft.measure import Exam, table
from cachegraft.reader_file import load_reader
from cachegraft.receiver import WORDS, untrained_receiver
from cachegraft.recipe import Recipe
from cachegraft.reference import reference_json
from cachegraft.sharer import Sharer
from cachegraft.train import CHECKPOINT_FILE, Run

RECIPE_FILE = "recipe.json"
# A run may be made longer or shorter when it is resumed.
LENGTH_OPTIONS = ("steps", "minutes")


def run_train(options: Namespace) -> None:
    recipe = Recipe(**{field.name: getattr(options, field.name) for field in fields(Recipe)})
    _claim_folder(options.out, asdict(recipe) | {"data": options.data is not None})
    sharer, words = _load_sharer(options)
    if options.start:
        receiver = load_reader(options.start, words).text_only()
    else:
        receiver = untrained_receiver(options.ranker, words, recipe.frozen_layers)
    curriculum = Curriculum(sharer, recipe, options.data, options.out)
    Run(receiver, sharer, curriculum, recipe).finish(options.out)


def run_measure(options: Namespace) -> None:
    sharer, words = _load_sharer(options)
    reader = load_reader(options.reader, words)
    sitters = {"graft": (reader, True), "graft, no cache": (reader, False)}
    if options.twin:
        sitters["twin"] = (load_reader(options.twin, words), False)
    exam = Exam(load_own_readings(held_out=True), sharer, options.lookalikes)
    print(table({name: exam.sit(it, has_cache=cache) for name, (it, cache) in sitters.items()}))


def run_reference(options: Namespace) -> None:
    sharer, words = _load_sharer(options)
    text = reference_json(load_reader(options.reader, words), sharer)
    options.out.write_text(text, encoding="utf-8")


def _load_sharer(options: Namespace) -> tuple[Sharer, Tensor]:
    """With its word table, which the receiver shares."""
    encoder = load_encoder(options.adapter, options.base, options.device)
    return Sharer(encoder), encoder.network.backbone.weights[WORDS]


def _claim_folder(folder: Path, settings: dict[str, object]) -> None:
    """Refuses to go on with a checkpoint that other options made."""
    path = folder / RECIPE_FILE
    try:
        if path.exists() and (folder / CHECKPOINT_FILE).exists():
            earlier = json.loads(path.read_text())
            for name, value in settings.items():
                if name not in LENGTH_OPTIONS and earlier.get(name) != value:
                    raise InputError(
                        f"{folder} holds a run with another --{name.replace('_', '-')}. "
                        f"Give the options in {path} to resume it, or another --out."
                    )
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings, indent=2))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot keep a run in {folder}: {error}") from error
