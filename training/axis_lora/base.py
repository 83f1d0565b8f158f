"""Finds the frozen base model: e5-small-v2, from a folder or from Hugging Face."""

import hashlib
from pathlib import Path

from huggingface_hub import hf_hub_download

from axis_lora.errors import InputError

REPOSITORY = "intfloat/e5-small-v2"
REVISION = "ffb93f3bd4047442299a41ebb6fa998a38507c52"
WEIGHTS_FILE = "model.safetensors"
TOKENIZER_FILE = "tokenizer.json"
SHA256 = {
    WEIGHTS_FILE: "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
    TOKENIZER_FILE: "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
}


def base_file(name: str, folder: Path | None) -> Path:
    """The path of one of the base model's files, downloaded unless a folder is given."""
    if folder is None:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    path = folder / name
    if not path.is_file():
        raise InputError(f"{folder} has no {name}. Give a folder that holds {REPOSITORY}.")
    return path


def is_published(path: Path) -> bool:
    """Whether a base file is byte for byte the one that the app is built from."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256[path.name]
