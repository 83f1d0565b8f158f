import json
from base64 import b64decode

import pytest
import torch
from safetensors.torch import load_file

from axis_lora.adapter_file import save_adapter
from axis_lora.encoder import pad
from cachegraft.answers import best_span, read_all
from cachegraft.batches import Batch, bucket, tokenize
from cachegraft.cli import main
from cachegraft.data.examples import Example, Passage
from cachegraft.learner import Learner, losses
from cachegraft.measure import auc, is_right, right_at_precision
from cachegraft.reader_file import load_reader, save_reader
from cachegraft.receiver import WORDS
from cachegraft.recipe import Recipe
from cachegraft.reference import CASES, reference_json
from cachegraft.train import Run

CPU = torch.device("cpu")
FROST = Passage("A hard frost on the yard.", day="8 May 2022", place="Hay")
EXAMPLES = (
    Example("what was on the yard", FROST, 1, asks_span=True, answer="hard frost"),
    Example("who", Passage("We sighted a whale."), 0, asks_span=True),
)


@pytest.fixture
def batch(sharer):
    return Batch.of(tokenize(sharer.encoder.tokenizer, EXAMPLES), CPU)


@pytest.fixture
def graft(receiver):
    graft = receiver.grafted()
    for name, weight in graft.weights.items():
        if name.startswith(("fuser.", "span.")):
            weight.normal_(std=0.1)
    return graft


@pytest.fixture
def run_command(base_folder, sharer, tmp_path):
    adapter = tmp_path / "adapter.safetensors"
    save_adapter(sharer.encoder.network.adapter, adapter)
    common = ("--base", base_folder, "--adapter", adapter, "--device", "cpu")
    return lambda *arguments: main([str(each) for each in (*arguments, *common)])


@pytest.fixture
def train(run_command, ranker_folder):
    small = ("--ranker", ranker_folder, "--passages", 6, "--steps", 6, "--shared-share", 0.5)
    return lambda folder, *more: run_command("train", "--out", folder, *small, *more)


def test_the_cache_holds_the_signs_of_content_tokens_in_their_places(sharer, batch):
    encoder = sharer.encoder
    encoder.network.adapter.token_mean.normal_()
    cache = batch.cache(sharer, [True, False])
    words = [encoder.tokenizer.id_to_token(id_) for id_ in batch.ids[0, cache[0, :, 0] != 0]]
    assert words == ["hay", "hard", "frost", "yard"]
    assert not cache[1].any()

    tokens = pad(encoder.tokenize([f"passage: {FROST.input}"]), CPU)
    frost = encoder.tokenizer.token_to_id("frost")
    state = encoder.network.frozen_states(tokens, 12)[tokens.ids == frost]
    assert torch.equal(
        cache[batch.ids == frost], (state - encoder.network.adapter.token_mean).sign()
    )


def test_a_new_graft_reads_like_its_twin_and_a_trained_one_uses_the_cache(
    receiver, graft, sharer, batch
):
    cache = batch.cache(sharer)
    plain = receiver.read(batch, None).support
    assert torch.equal(receiver.grafted().read(batch, cache).support, plain)
    assert torch.equal(graft.read(batch, cache * 0).support, plain)
    assert not torch.allclose(graft.read(batch, cache).support, plain)


def test_support_is_the_same_without_padding_and_without_the_span(graft, sharer, batch):
    whole = graft.read(batch, batch.cache(sharer)).support
    alone = Batch.of(batch.items[1:], CPU)
    short = graft.upper(graft.lower(alone), alone.mask, alone.cache(sharer), wants_span=False)
    assert torch.allclose(short.support, whole[1:], atol=1e-5)


def test_a_span_lies_in_the_passage_and_runs_forwards(batch):
    item = batch.items[0]
    start, end = item.span
    span = torch.zeros(len(item.ids), 2)
    span[0], span[1] = 1, 9
    span[start, 0], span[end, 1], span[start - 1, 1] = 4, 3, 5
    assert best_span(item, span) == ("hard frost", 5)


def test_batches_do_not_mix_tasks(sharer):
    items = tokenize(sharer.encoder.tokenizer, [*EXAMPLES, Example("frost", FROST, 1)])
    assert [len(group) for group in bucket(items, 1_000)] == [1, 2]


def test_a_graft_learns_to_answer_and_to_decline(receiver, sharer, batch):
    recipe = Recipe(learning_rate=3e-3, head_learning_rate=3e-2)
    learner = Learner(receiver, recipe).grafted()
    for _ in range(40):
        sum(losses(learner.receiver.read(batch, batch.cache(sharer)), batch).values()).backward()
        learner.step(1)
    answered, declined = read_all(learner.receiver, batch.items, sharer)
    assert answered.answer == "hard frost"
    assert answered.margin > 0 > declined.margin
    assert answered.support > 0 > declined.support
    assert not receiver.weights["span.weight"].any()


def test_the_file_holds_seven_bit_columns_and_reads_back_closely(graft, sharer, batch, tmp_path):
    path = tmp_path / "reader.safetensors"
    save_reader(graft, path)
    tensors = load_file(path)
    assert WORDS not in tensors
    assert set(tensors["fuser.2.key.weight"].abs().amax(dim=0).tolist()) == {63}
    cache = batch.cache(sharer)
    loaded = load_reader(path, graft.weights[WORDS])
    assert torch.allclose(loaded.read(batch, cache).span, graft.read(batch, cache).span, atol=0.1)


def test_the_reference_packs_the_lowest_dimension_into_the_lowest_bit(graft, sharer):
    first, *_, last = json.loads(reference_json(graft, sharer))["cases"]
    (row,) = sharer.rows([CASES[0][1]])
    number = int.from_bytes(b64decode(first["signs"]), "little")
    signs = row.signs.flatten().tolist()
    assert [bool(number >> bit & 1) for bit in range(len(signs))] == signs
    assert (last["cached"], last["signs"]) == ([], "")


@pytest.mark.parametrize("stop", [2, 5])
def test_a_stopped_run_resumes_to_the_same_weights(train, tmp_path, monkeypatch, stop):
    assert train(tmp_path / "whole") == 0
    advance, steps = Run.advance, []

    def advance_until_stopped(run):
        steps.append(run.step)
        if len(steps) == stop + 1:
            raise KeyboardInterrupt
        advance(run)

    monkeypatch.setattr("cachegraft.train.SAVE_EVERY_STEPS", 1)
    monkeypatch.setattr(Run, "advance", advance_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "resumed")
    assert train(tmp_path / "resumed") == 0
    assert steps == [*range(stop + 1), *range(stop, 6)]
    for name in ("twin.safetensors", "reader.safetensors"):
        whole, resumed = (load_file(tmp_path / run / name) for run in ("whole", "resumed"))
        assert all(torch.equal(whole[key], resumed[key]) for key in whole)
    assert whole["fuser.3.value.weight"].any()


def test_training_goes_on_from_a_reader_in_bfloat16(graft, run_command, tmp_path):
    start, out = tmp_path / "start.safetensors", tmp_path / "run"
    save_reader(graft, start)
    small = ("--passages", 6, "--steps", 2, "--bits", 16)
    assert run_command("train", "--start", start, "--out", out, *small) == 0
    before, after = load_file(start), load_file(out / "twin.safetensors")
    assert torch.allclose(after["span.weight"], before["span.weight"], atol=0.01)
    assert not torch.equal(after["support.weight"], before["support.weight"])
    assert "fuser.2.key.weight" not in after


def test_bad_options_are_explained(train, run_command, tmp_path, capsys):
    assert train(tmp_path / "run", "--steps", 1) == 0
    for arguments, message in (
        ((tmp_path / "run", "--seed", 1), "another --seed"),
        ((tmp_path / "new", "--shared-share", 1), "--shared-share must be below 1"),
        ((tmp_path / "new", "--bits", 8), "--bits must be 16 or 32"),
        ((tmp_path / "new", "--frozen-layers", 4), "--frozen-layers must be below 4"),
        ((tmp_path / "new", "--data", tmp_path), "passages.jsonl"),
    ):
        assert train(*arguments) == 1
        assert message in capsys.readouterr().err
    assert run_command("reference", "--reader", tmp_path / "adapter.safetensors") == 1
    assert "is not a reader" in capsys.readouterr().err


def test_measure_sets_the_graft_beside_its_twin(graft, run_command, tmp_path, capsys):
    path = tmp_path / "reader.safetensors"
    save_reader(graft, path)
    assert run_command("measure", "--reader", path, "--twin", path, "--lookalikes", 1) == 0
    _, _, row, *_ = capsys.readouterr().out.splitlines()
    name, cached, uncached, twin = row.strip("| ").split(" | ")
    assert name == "support AUC, descriptions"
    assert cached != uncached == twin


def test_the_measures():
    assert auc([(3, True), (1, True), (1, False), (0, False)]) == 0.875
    answers = [(9, False), *[(5, True)] * 9, (2, False), (1, True)]
    assert right_at_precision(answers) == 9
    assert right_at_precision(answers[:9]) == 0
    assert is_right("money plant", "a money plant")
    assert not is_right("the bus", "the train")
    assert not is_right("the bus", None)
