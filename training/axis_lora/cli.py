"""The command line."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

import torch

from axis_lora import commands
from axis_lora.errors import InputError
from axis_lora.recipe import Recipe

MODEL_FOLDER = Path(__file__).parents[2] / "model"
SHIPPED_ADAPTER = MODEL_FOLDER / "adapter.safetensors"


def main(arguments: Sequence[str]) -> int:
    return run_command(_parser().parse_args(arguments), "axis_lora")


def run_command(options: Namespace, package: str) -> int:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger(package).setLevel(logging.INFO)
    try:
        if options.device == "cuda" and not torch.cuda.is_available():
            raise InputError("PyTorch finds no CUDA device. Leave --device out to use the CPU.")
        options.run(options)
    except InputError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _parser() -> ArgumentParser:
    common = ArgumentParser(add_help=False)
    common.add_argument("--base", type=Path, help="a folder with e5-small-v2; else it is fetched")
    common.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    trained = ArgumentParser(add_help=False, parents=[common])
    trained.add_argument("--adapter", type=Path, default=SHIPPED_ADAPTER)

    parser = ArgumentParser(
        prog="training/run",
        description="Trains and measures the adapter.",
        epilog="For the reader, see `training/run reader --help`.",
    )
    add = parser.add_subparsers(required=True).add_parser
    _train_options(add("train", parents=[common], help="train an adapter"))

    protocol = add("protocol", parents=[trained], help="Recall@10 by the paper's protocol")
    protocol.add_argument("--data", type=Path, required=True, help="has locomo/, longmemeval/")
    protocol.set_defaults(run=commands.run_protocol)

    probe = add("probe", parents=[trained], help="the probe, specialisation, gate and int8 drift")
    probe.add_argument("--split", choices=("test", "validation"), default="test")
    probe.set_defaults(run=commands.run_probe)

    reference = add("reference", parents=[trained], help="write the outputs that tests expect")
    reference.add_argument("--out", type=Path, default=MODEL_FOLDER / "reference.json")
    reference.set_defaults(run=commands.run_reference)
    return parser


def _train_options(train: ArgumentParser) -> None:
    train.add_argument(
        "--data", type=Path, required=True, help="has squad/, lemotif/, persona-chat/"
    )
    train.add_argument("--out", type=Path, required=True, help="the adapter file to write")
    train.add_argument("--first-layer", type=int, choices=(10, 11), default=11)
    train.add_argument("--feed-forward", choices=("shared", "own"), default="shared")
    train.add_argument("--token-mean-from", type=Path, help="keep this adapter's token mean")
    add_recipe_options(train, fields(Recipe))
    train.set_defaults(run=commands.run_train)


def add_recipe_options(parser: ArgumentParser, recipe: Sequence[Field[Any]]) -> None:
    for field in recipe:
        flag = f"--{field.name.replace('_', '-')}"
        parser.add_argument(
            flag, type=type(field.default), default=field.default, help="%(default)s"
        )
