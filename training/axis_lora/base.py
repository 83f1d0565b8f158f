"""Finds a frozen base model, in a folder or on Hugging Face."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download

from axis_lora.errors import InputError

WEIGHTS_FILE = "model.safetensors"
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class BaseModel:
    repository: str
    revision: str
    weights_sha256: str


E5 = BaseModel(
    "intfloat/e5-small-v2",
    "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
)
MULTILINGUAL = BaseModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
)


def base_file(name: str, folder: Path | None, model: BaseModel = E5) -> Path:
    """The path of one of the base model's files, downloaded unless a folder is given."""
    if folder is None:
        return Path(hf_hub_download(model.repository, name, revision=model.revision))
    path = folder / name
    if not path.is_file():
        raise InputError(f"{folder} has no {name}. Give a folder that holds {model.repository}.")
    return path


def is_published(weights: Path, model: BaseModel = E5) -> bool:
    """Whether the weights are byte for byte those that the app is built from."""
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == model.weights_sha256
