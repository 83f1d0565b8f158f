"""The command line of `training/run languages`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import torch

from axis_lora.adapter import Adapter, Layout
from axis_lora.adapter_file import load_adapter
from axis_lora.base import MULTILINGUAL, WEIGHTS_FILE, base_file, is_published
from axis_lora.cli import MODEL_FOLDER, add_recipe_options, run_command
from axis_lora.encoder import load_base
from axis_lora.errors import InputError
from axis_lora.languages.encoder import RememberingNetwork, UnprefixedEncoder
from axis_lora.languages.train import SmallRecipe, train
from axis_lora.network import Network
from axis_lora.reference import reference_json

# The last two try the tokenizer: wide and composed forms, odd spaces, and unknown characters.
REFERENCE_TEXTS = (
    "query: am Meer mit meinen Eltern letzten Sommer",
    "query: ¿qué hice en marzo de 2019?",
    "query: burnt the birthday cake",
    "query: 東京の桜",
    "passage: [8 January 2022, Lille] La chaudière a lâché à l'aube, on a déjeuné en manteau.",
    "passage: [2 April 2018, 京都] 疏水沿いを歩いた。桜がきれいでした。",
    "passage: Плохо спала.",
    "passage: [21 June 2020, Porto] Os meus pais vieram passar o dia. Esperámos meia hora pelas"
    " sardinhas, uma gaivota levou o pão, e subimos à torre com uma pausa em cada patamar.",
    "passage: [March 1998] 今天去了医院，花了１２０元…  ﬁne\tｶﾒﾗ cafe\u0301\u00a0№5",  # noqa: RUF001
    "passage: 🎂 𓀀𓀁 नमस्ते مرحبا\nสวัสดี 안녕 a\u200bb",
)


def main(arguments: Sequence[str]) -> int:
    common = ArgumentParser(add_help=False)
    common.add_argument("--base", type=Path, help="a folder with the base; else it is fetched")
    common.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser = ArgumentParser(
        prog="training/run languages", description="Trains the adapter for other languages."
    )
    add = parser.add_subparsers(required=True).add_parser

    training = add("train", parents=[common], help="train an adapter")
    training.add_argument("--out", type=Path, required=True, help="the adapter file to write")
    add_recipe_options(training, fields(SmallRecipe))
    training.set_defaults(run=_run_train)

    reference = add("reference", parents=[common], help="write the outputs that tests expect")
    shipped = MODEL_FOLDER / "languages-adapter.safetensors"
    reference.add_argument("--adapter", type=Path, default=shipped)
    reference.add_argument("--out", type=Path, default=MODEL_FOLDER / "languages-reference.json")
    reference.set_defaults(run=_run_reference)
    return run_command(parser.parse_args(arguments), "axis_lora")


def _run_train(options: Namespace) -> None:
    recipe = SmallRecipe(**{each.name: getattr(options, each.name) for each in fields(SmallRecipe)})
    torch.manual_seed(recipe.seed)
    tokenizer, backbone = load_base(options.base, options.device, MULTILINGUAL)
    adapter = Adapter(Layout(), backbone.width, backbone.depth).to(options.device)
    train(UnprefixedEncoder(tokenizer, RememberingNetwork(backbone, adapter)), recipe, options.out)


def _run_reference(options: Namespace) -> None:
    if not is_published(base_file(WEIGHTS_FILE, options.base, MULTILINGUAL), MULTILINGUAL):
        raise InputError("The base weights are not the published ones that the app is built from.")
    tokenizer, backbone = load_base(options.base, options.device, MULTILINGUAL)
    adapter = load_adapter(options.adapter, backbone.width, backbone.depth).to(options.device)
    encoder = UnprefixedEncoder(tokenizer, Network(backbone, adapter))
    options.out.write_text(reference_json(encoder, REFERENCE_TEXTS), encoding="utf-8")
