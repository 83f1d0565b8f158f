"""The command line."""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import torch

from axis_lora.cli import MODEL_FOLDER, SHIPPED_ADAPTER, add_recipe_options, run_command
from cachegraft import commands
from cachegraft.recipe import Recipe
from cachegraft.train import READER_FILE


def main(arguments: Sequence[str]) -> int:
    return run_command(_parser().parse_args(arguments), "cachegraft")


def _parser() -> ArgumentParser:
    common = ArgumentParser(add_help=False)
    common.add_argument("--base", type=Path, help="a folder with e5-small-v2; else it is fetched")
    common.add_argument(
        "--adapter", type=Path, default=SHIPPED_ADAPTER, help="gives the mean token state"
    )
    best_device = "cuda" if torch.cuda.is_available() else "cpu"
    common.add_argument("--device", choices=("cpu", "cuda"), default=best_device)
    trained = ArgumentParser(add_help=False, parents=[common])
    trained.add_argument("--reader", type=Path, default=MODEL_FOLDER / READER_FILE)

    parser = ArgumentParser(
        prog="training/run reader", description="Trains and measures the reader."
    )
    add = parser.add_subparsers(required=True).add_parser

    train = add("train", parents=[common], help="train a reader and its text-only twin")
    train.add_argument(
        "--data", type=Path, help="has squad2/, fairytaleqa/; else they are left out"
    )
    train.add_argument("--out", type=Path, required=True, help="the run's folder; it resumes there")
    start = train.add_mutually_exclusive_group()
    start.add_argument("--ranker", type=Path, help="a folder with ms-marco-MiniLM-L6-v2")
    start.add_argument("--start", type=Path, help="a reader to train further, without its fuser")
    add_recipe_options(train, fields(Recipe))
    train.set_defaults(run=commands.run_train)

    measure = add("measure", parents=[trained], help="figures on the held-out passages")
    measure.add_argument("--twin", type=Path, help="a text-only twin to set beside it")
    measure.add_argument("--lookalikes", type=int, choices=range(1, 10), default=4)
    measure.set_defaults(run=commands.run_measure)

    reference = add("reference", parents=[trained], help="write the outputs that tests expect")
    reference.add_argument("--out", type=Path, default=MODEL_FOLDER / "reader-reference.json")
    reference.set_defaults(run=commands.run_reference)
    return parser
