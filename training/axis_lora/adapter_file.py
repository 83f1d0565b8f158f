"""Reads and writes adapter.safetensors, the file that the app's model is built from."""

from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from axis_lora.adapter import Adapter, Layout
from axis_lora.errors import InputError

FORMAT_VERSION = 1


def save_adapter(adapter: Adapter, path: Path) -> None:
    metadata = {
        "version": str(FORMAT_VERSION),
        "first_layer": str(adapter.layout.first_layer),
        "feed_forward": adapter.layout.feed_forward,
    }
    tensors = {name: value.float().cpu() for name, value in adapter.state_dict().items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(tensors, path, metadata)


def load_adapter(path: Path, width: int, depth: int) -> Adapter:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        if int(metadata["version"]) > FORMAT_VERSION:
            raise InputError(f"{path} has format version {metadata['version']}, which is newer.")
        layout = Layout(int(metadata["first_layer"]), metadata["feed_forward"] == "shared")
        adapter = Adapter(layout, width, depth)
        adapter.load_state_dict(load_file(path))
    except (OSError, SafetensorError, KeyError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} is not an adapter for this model: {error}") from error
    return adapter
