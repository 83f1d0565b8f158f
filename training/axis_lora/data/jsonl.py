"""Reads JSON Lines files, with errors that name the file and line."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from axis_lora.errors import InputError

Record = dict[str, Any]
Parsed = TypeVar("Parsed")


def read_jsonl(path: Path, parse: Callable[[Record], Parsed]) -> list[Parsed]:
    try:
        lines = path.read_text(encoding="utf-8").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error

    parsed = []
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            parsed.append(parse(json.loads(line)))
        except KeyError as error:
            raise InputError(f"{path}, line {number}: the field {error} is missing.") from error
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    if not parsed:
        raise InputError(f"{path} holds no records.")
    return parsed
