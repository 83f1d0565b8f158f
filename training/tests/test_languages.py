from datetime import date
from random import Random

import torch
from safetensors.torch import load_file

from axis_lora.data.labels import relevance
from axis_lora.encoder import Encoder
from axis_lora.languages import train
from axis_lora.languages.cli import main
from axis_lora.languages.diaries import draw_diaries, joined
from axis_lora.languages.encoder import RememberingNetwork
from axis_lora.languages.wording import load_wordings


def test_remembered_layers_give_the_same_vectors_after_the_adapter_changes(make_encoder):
    plain = make_encoder(is_trained=True)
    network = RememberingNetwork(plain.network.backbone, plain.network.adapter)
    remembering = Encoder(plain.tokenizer, network)
    texts = ["query: the rain", "passage: we went to the house in the morning", "query: a house"]
    before = remembering.encode(texts).flip(0)
    with torch.no_grad():
        for parameter in network.adapter.layers.parameters():
            parameter.mul_(-2)
    expected = plain.encode(texts[::-1])
    # The frozen layers are remembered from half precision.
    assert torch.allclose(remembering.encode(texts[::-1]), expected, atol=1e-2)
    assert not torch.allclose(before, expected, atol=1e-2)


def test_a_date_covers_the_day_that_it_was_made_for():
    random = Random(0)
    for wording in load_wordings():
        for _ in range(100):
            day = date.fromordinal(random.randrange(730_000, 740_000))
            assert wording.when(day, random).covers(day)


def test_every_query_has_a_memory_and_held_out_events_are_not_trained_on():
    trained, held_out = (joined(draw_diaries([split], 32, 0)) for split in ("train", "test"))
    assert relevance(trained)[1].any(dim=1).all()
    texts = {memory.event.text for memory in trained.memories}
    assert texts.isdisjoint(memory.event.text for memory in held_out.memories)


def test_training_moves_the_branches(base_folder, monkeypatch, tmp_path):
    few = draw_diaries(["validation"], 4, 0)[:2]
    monkeypatch.setattr(train, "draw_diaries", lambda *_: few)
    out = tmp_path / "adapter.safetensors"
    assert main(["train", "--base", str(base_folder), "--out", str(out), "--steps", "2"]) == 0
    assert load_file(out)["layers.11.event.value.b"].abs().max() > 0
