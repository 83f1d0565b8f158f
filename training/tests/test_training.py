import copy
from random import Random

import pytest
import torch
from safetensors.torch import load_file

from axis_lora import centres, validation
from axis_lora.cli import main
from axis_lora.data.batches import draw_batch
from axis_lora.losses import batch_losses, contrastive_loss
from axis_lora.mining import mine_lookalikes
from axis_lora.recipe import Recipe
from axis_lora.validation import BestCheckpoint, Validation


def test_positives_do_not_compete_with_each_other():
    positives = torch.tensor([[True, True, False], [False, False, False]])
    logits = torch.tensor([[50.0, 20.0, 0.0], [1.0, 2.0, 3.0]])
    assert contrastive_loss(logits, positives, ~positives) < 1e-6
    assert contrastive_loss(-logits, positives, ~positives) == pytest.approx(35)


def test_descent_lowers_the_ranking_and_gate_losses(make_encoder, corpus, names):
    encoder, batch = make_encoder(), draw_batch(corpus, names, 8, Random(0))
    optimizer = torch.optim.Adam(encoder.network.adapter.parameters(), lr=0.01)
    history = []
    for _ in range(15):
        history.append(batch_losses(encoder, batch, Recipe()))
        optimizer.zero_grad()
        sum(history[-1].values()).backward()
        optimizer.step()
    for name in ("ranking", "gate"):
        assert history[-1][name] < 0.9 * history[0][name]


def test_mining_offers_neither_an_event_nor_its_twin(make_encoder, corpus):
    notes = copy.deepcopy(corpus["note"][:20])
    mine_lookalikes(make_encoder(), {"note": notes}, 15)
    for event in notes:
        assert len(set(event.lookalikes) - {event, event.twin}) == 15


def test_a_worse_checkpoint_does_not_replace_a_better(make_encoder, monkeypatch, tmp_path):
    encoder = make_encoder()
    best = BestCheckpoint(encoder, [], tmp_path / "adapter")
    for step, score in enumerate((0.2, 0.6, 0.4)):
        monkeypatch.setattr(validation, "validate", lambda *_, at=score: Validation(at, at))
        encoder.network.adapter.token_mean.fill_(step)
        best.consider(step)
    assert load_file(best.path)["token_mean"][0] == 1


def test_one_seed_gives_one_adapter(base_folder, data_folder, monkeypatch, tmp_path):
    monkeypatch.setattr(centres, "SAMPLE_QUERIES", 4)
    monkeypatch.setattr(validation, "QUERIES_PER_BATCH", 4)

    def train(seed):
        out = tmp_path / "adapter.safetensors"
        paths = ["--base", str(base_folder), "--data", str(data_folder), "--out", str(out)]
        recipe = f"--seed {seed} --steps 2 --batch-size 4 --lookalikes 0 --validation-batches 1"
        assert main(["train", *paths, *recipe.split()]) == 0
        return torch.cat([value.flatten() for value in load_file(out).values()])

    first = train(seed=1)
    assert torch.equal(train(seed=1), first)
    assert not torch.equal(train(seed=2), first)


def test_a_missing_data_file_is_named(capsys, tmp_path):
    assert main(["train", "--data", str(tmp_path), "--out", str(tmp_path / "out")]) == 1
    assert str(tmp_path / "squad" / "pairs.jsonl") in capsys.readouterr().err


def test_a_recipe_that_cannot_run_is_refused(capsys, tmp_path):
    assert main(["train", "--data", ".", "--out", str(tmp_path / "out"), "--steps", "0"]) == 1
    assert "--steps must be above zero" in capsys.readouterr().err


def test_reference_outputs_come_only_from_the_published_weights(base_folder, capsys, tmp_path):
    assert main(["reference", "--base", str(base_folder), "--out", str(tmp_path / "out")]) == 1
    assert "not the published ones" in capsys.readouterr().err
