import pytest
import torch
from conftest import DEPTH, WIDTH
from safetensors.torch import load_file, save_file

from axis_lora.adapter import Layout
from axis_lora.adapter_file import load_adapter, save_adapter
from axis_lora.backbone import Backbone
from axis_lora.cli import SHIPPED_ADAPTER
from axis_lora.encoder import pad
from axis_lora.errors import InputError
from axis_lora.network import Network
from axis_lora.sparsemax import sparsemax, sparsemax_loss

TEXTS = ["query: the old dog", "passage: " + "we took the early train and " * 9, "query: tea"]
LAYOUTS = [Layout(11, True), Layout(11, False), Layout(10, False)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_untrained_branches_are_the_frozen_vector(make_encoder, layout):
    vectors = make_encoder(layout).encode(TEXTS)
    torch.testing.assert_close(vectors, vectors[:, :1].expand_as(vectors))


def test_training_moves_the_branches_but_not_the_frozen_vector(make_encoder):
    before, after = make_encoder().encode(TEXTS), make_encoder(is_trained=True).encode(TEXTS)
    assert torch.equal(before[:, 0], after[:, 0])
    assert (before[:, 1:] - after[:, 1:]).norm(dim=-1).min() > 0.01


def test_a_branch_is_the_encoder_with_its_update_merged_in(make_encoder):
    encoder = make_encoder(Layout(10, False), is_trained=True)
    weights, trained = dict(encoder.network.backbone.weights), encoder.network.adapter.state_dict()
    for layer in (10, 11):
        for part in ("query", "value"):
            a, b = (trained[f"layers.{layer}.place.{part}.{factor}"] for factor in "ab")
            name = f"encoder.layer.{layer}.attention.self.{part}.weight"
            weights[name] = weights[name] + 2 * b @ a
    merged = Network(Backbone(weights), encoder.network.adapter)
    tokens = pad(encoder.tokenize(TEXTS), torch.device("cpu"))
    torch.testing.assert_close(encoder.network.vectors(tokens)[:, 2], merged.vectors(tokens)[:, 0])


def test_neither_padding_nor_order_changes_a_vector(make_encoder):
    encoder = make_encoder(is_trained=True)
    alone = torch.cat([encoder.encode([text]) for text in TEXTS])
    torch.testing.assert_close(encoder.encode(TEXTS), alone)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_adapter_survives_its_file(make_encoder, layout, tmp_path):
    adapter = make_encoder(layout, is_trained=True).network.adapter
    save_adapter(adapter, tmp_path / "adapter")
    loaded = load_adapter(tmp_path / "adapter", WIDTH, DEPTH)
    assert loaded.layout == layout
    torch.testing.assert_close(loaded.state_dict(), adapter.state_dict())


def test_a_newer_or_foreign_adapter_is_refused(tmp_path):
    save_file(load_file(SHIPPED_ADAPTER), tmp_path / "newer", {"version": "2"})
    with pytest.raises(InputError, match="version 2"):
        load_adapter(tmp_path / "newer", 384, DEPTH)
    with pytest.raises(InputError, match="not an adapter for this model"):
        load_adapter(SHIPPED_ADAPTER, WIDTH, DEPTH)


def test_the_shipped_adapter_loads_and_is_trained():
    adapter = load_adapter(SHIPPED_ADAPTER, 384, DEPTH)
    assert all(value.isfinite().all() and value.any() for value in adapter.state_dict().values())


def test_sparsemax_projects_onto_the_simplex():
    logits = torch.tensor([[1.0, 0.5, -1.0, 0.0], [3.0, 0.0, 0.0, 0.0], [7.0, 7.0, 7.0, 7.0]])
    expected = torch.tensor([[0.75, 0.25, 0, 0], [1, 0, 0, 0], [0.25] * 4])
    torch.testing.assert_close(sparsemax(logits), expected)


def test_the_sparsemax_loss_pulls_up_a_weight_that_is_zero():
    logits = torch.tensor([3.0, 0.0, 0.0, 0.0], requires_grad=True)
    assert sparsemax_loss(logits, torch.tensor([1.0, 0, 0, 0])) == 0
    sparsemax_loss(logits, torch.tensor([0.5, 0.5, 0, 0])).backward()
    assert logits.grad.tolist() == [0.5, -0.5, 0, 0]
