"""What each command does with its options."""

import logging
from argparse import Namespace
from dataclasses import fields

import torch

from axis_lora import reference
from axis_lora.adapter import Adapter, Layout
from axis_lora.adapter_file import load_adapter
from axis_lora.base import WEIGHTS_FILE, base_file, is_published
from axis_lora.centres import set_centres
from axis_lora.data.corpus import load_corpus, load_pairs
from axis_lora.encoder import Encoder, load_base, load_encoder
from axis_lora.errors import InputError
from axis_lora.measure.branches import draw_diary, gate_report, neighbours_report
from axis_lora.measure.probe import probe_report
from axis_lora.measure.protocol import protocol_report
from axis_lora.measure.quantization import quantization_report
from axis_lora.mining import mine_lookalikes
from axis_lora.network import Network
from axis_lora.recipe import Recipe
from axis_lora.train import train
from axis_lora.validation import BestCheckpoint, validation_batches

QUANTIZED_PASSAGES = 84

log = logging.getLogger(__name__)


def run_train(options: Namespace) -> None:
    recipe = Recipe(**{field.name: getattr(options, field.name) for field in fields(Recipe)})
    corpus, held_out = load_corpus(options.data, "train"), load_corpus(options.data, "validation")
    encoder = _untrained_encoder(options, recipe.seed)
    set_centres(encoder, corpus, recipe.seed)
    if options.token_mean_from:
        backbone = encoder.network.backbone
        earlier = load_adapter(options.token_mean_from, backbone.width, backbone.depth)
        encoder.network.adapter.token_mean.copy_(earlier.token_mean)
    if recipe.lookalikes:
        log.info("Mining hard negatives")
        mine_lookalikes(encoder, corpus, recipe.lookalikes)
        mine_lookalikes(encoder, held_out, recipe.lookalikes)
    batches = validation_batches(held_out, recipe.validation_batches)
    train(encoder, corpus, recipe, BestCheckpoint(encoder, batches, options.out))


def run_protocol(options: Namespace) -> None:
    encoder = load_encoder(options.adapter, options.base, options.device)
    print(protocol_report(encoder, options.data))


def run_probe(options: Namespace) -> None:
    encoder = load_encoder(options.adapter, options.base, options.device)
    events = [event for source in load_pairs(options.split).values() for event in source]
    for report in (probe_report, neighbours_report, gate_report):
        print(report(encoder, events), end="\n\n")
    passages = [memory.passage for memory in draw_diary(events)[:QUANTIZED_PASSAGES]]
    print(quantization_report(encoder, [*reference.TEXTS, *passages]))


def run_reference(options: Namespace) -> None:
    if not is_published(base_file(WEIGHTS_FILE, options.base)):
        raise InputError("The base weights are not the published ones that the app is built from.")
    encoder = load_encoder(options.adapter, options.base, options.device)
    options.out.write_text(reference.reference_json(encoder), encoding="utf-8")
    log.info("Wrote %s", options.out)


def _untrained_encoder(options: Namespace, seed: int) -> Encoder:
    torch.manual_seed(seed)
    # Speeds up mining and validation on a GPU.
    torch.backends.cuda.matmul.allow_tf32 = True
    # cuDNN's attention is compiled anew for each shape, and no two batches have the same one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokenizer, backbone = load_base(options.base, options.device)
    layout = Layout(options.first_layer, shares_feed_forward=options.feed_forward == "shared")
    adapter = Adapter(layout, backbone.width, backbone.depth).to(options.device)
    return Encoder(tokenizer, Network(backbone, adapter))
