"""A tiny random encoder and a tiny data folder, so that tests need no download."""

import json
from random import Random

import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from axis_lora.adapter import Adapter, Layout
from axis_lora.data.corpus import PAIRS_FOLDER, load_corpus
from axis_lora.data.names import Names
from axis_lora.encoder import Encoder, load_base
from axis_lora.network import Network
from cachegraft.receiver import WORDS, untrained_receiver
from cachegraft.sharer import Sharer

WIDTH = 32
DEPTH = 12
SPECIAL_TOKENS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")

torch.set_num_threads(1)


def write_jsonl(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def tiny_tokenizer():
    splitter = pre_tokenizers.BertPreTokenizer()
    text = (PAIRS_FOLDER / "long.jsonl").read_text(encoding="utf-8").lower() + " query passage:"
    words = sorted({word for word, _ in splitter.pre_tokenize_str(text)})
    vocabulary = {word: id_ for id_, word in enumerate([*SPECIAL_TOKENS, *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = splitter
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", None, [("[CLS]", 2)])
    return tokenizer


def tiny_weights(vocabulary_size, depth=DEPTH):
    torch.manual_seed(0)
    weights = {
        f"embeddings.{name}_embeddings.weight": scale * torch.randn(rows, WIDTH)
        for name, rows, scale in (
            ("word", vocabulary_size, 1),
            ("position", 512, 0.1),
            ("token_type", 2, 0.1),
        )
    }
    modules = {"embeddings.LayerNorm": torch.nn.LayerNorm(WIDTH)}
    for layer in range(depth):
        prefix = f"encoder.layer.{layer}"
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            modules[f"{prefix}.attention.{name}"] = torch.nn.Linear(WIDTH, WIDTH)
        for name in ("intermediate.dense", "output.dense"):
            modules[f"{prefix}.{name}"] = torch.nn.Linear(WIDTH, WIDTH)
        for name in ("attention.output.LayerNorm", "output.LayerNorm"):
            modules[f"{prefix}.{name}"] = torch.nn.LayerNorm(WIDTH)
    for name, module in modules.items():
        weights |= module.state_dict(prefix=f"{name}.")
    return weights


@pytest.fixture(scope="session")
def base_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    tokenizer = tiny_tokenizer()
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(tiny_weights(tokenizer.get_vocab_size()), folder / "model.safetensors")
    return folder


@pytest.fixture
def make_encoder(base_folder):
    def make(layout=None, *, is_trained=False):
        tokenizer, backbone = load_base(base_folder, "cpu")
        torch.manual_seed(1)
        adapter = Adapter(layout or Layout(), WIDTH, DEPTH)
        if is_trained:
            for parameter in adapter.layers.parameters():
                torch.nn.init.normal_(parameter, std=0.2)
        return Encoder(tokenizer, Network(backbone, adapter))

    return make


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    random = Random(0)
    words = [word for word in sorted(tiny_tokenizer().get_vocab()) if word.isalpha()]

    def sentence():
        return " ".join(random.sample(words, 8)).capitalize() + "."

    for name in ("lemotif", "persona-chat"):
        write_jsonl(folder / name / "texts.jsonl", [{"text": sentence()} for _ in range(80)])
    articles = [{"id": n, "title": f"Article {n}", "text": sentence()} for n in range(80)]
    questions = [
        {"passage_id": each["id"], "query": each["text"][:20] + "?", "answer": each["text"][20:]}
        for each in articles
    ]
    write_jsonl(folder / "squad" / "texts.jsonl", articles)
    write_jsonl(folder / "squad" / "pairs.jsonl", questions)
    return folder


@pytest.fixture(scope="session")
def corpus(data_folder):
    return load_corpus(data_folder, "train")


@pytest.fixture(scope="session")
def names():
    return Names.generate(0)


@pytest.fixture(scope="session")
def ranker_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranker")
    weights = tiny_weights(1, depth=4) | torch.nn.Linear(WIDTH, WIDTH).state_dict(
        prefix="pooler.dense."
    )
    weights = {f"bert.{name}": weight for name, weight in weights.items()}
    weights |= torch.nn.Linear(WIDTH, 1).state_dict(prefix="classifier.")
    save_file(weights, folder / "model.safetensors")
    return folder


@pytest.fixture
def sharer(make_encoder):
    return Sharer(make_encoder())


@pytest.fixture
def receiver(sharer, ranker_folder):
    return untrained_receiver(ranker_folder, sharer.encoder.network.backbone.weights[WORDS], 2)
