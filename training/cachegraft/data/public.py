"""Examples from the public question sets, cut to the sentences that matter."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from cachegraft.data.examples import Example, Passage, Reading, load_readings
from cachegraft.words import STOP_WORDS

# The share of each set's questions that one pass takes. Fairy tales are further from a diary.
PUBLIC_SETS = {"squad2": 1.0, "fairytaleqa": 0.45}
UNANSWERABLE_SHARE = 0.3
NEIGHBOUR_SHARE = 0.1
WINDOW_WORDS = 45
MAX_WORDS = 60
MAX_ANSWER_WORDS = 12

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z'\"])|(?<=[.!?]['\"])\s+(?=[A-Z])")


def load_public(data: Path) -> dict[str, list[Reading]]:
    return {name: load_readings(data / name / "passages.jsonl") for name in PUBLIC_SETS}


def public_examples(sets: dict[str, list[Reading]], random: Random) -> Iterator[Example]:
    for name, readings in sets.items():
        for reading in readings:
            sentences = _SENTENCE_END.split(reading.text)
            for question, answer in reading.asks:
                share = PUBLIC_SETS[name] * (1 if answer else UNANSWERABLE_SHARE)
                if random.random() < share and len((answer or "").split()) <= MAX_ANSWER_WORDS:
                    yield from _examples(question, answer, sentences, random)


def _examples(
    question: str, answer: str | None, sentences: list[str], random: Random
) -> Iterator[Example]:
    holders = [at for at, sentence in enumerate(sentences) if (answer or "") in sentence]
    if not holders:
        return
    text = _window(question, sentences, holders)
    # A window that shares no word with the question has lost what the answer rests on.
    if len(text.split()) <= MAX_WORDS and _shared(question, text):
        yield Example(question, Passage(text), answer is not None, asks_span=True, answer=answer)
    others = [each for at, each in enumerate(sentences) if at not in holders]
    if others and random.random() < NEIGHBOUR_SHARE:
        text = _window(question, others, range(len(others)))
        if len(text.split()) <= MAX_WORDS:
            yield Example(question, Passage(text), 0, asks_span=True)


def _window(question: str, sentences: list[str], candidates: Iterable[int]) -> str:
    """The candidate most like the question, with the neighbours that fit."""
    best = max(candidates, key=lambda at: _shared(question, sentences[at]))
    first, last = best, best + 1
    if first > 0 and len(" ".join(sentences[first - 1 : last]).split()) <= WINDOW_WORDS:
        first -= 1
    if len(" ".join(sentences[first : last + 1]).split()) <= WINDOW_WORDS:
        last += 1
    return " ".join(sentences[first:last])


def _shared(question: str, text: str) -> int:
    asked, told = (set(re.findall(r"\w+", each.lower())) for each in (question, text))
    return len(asked & told - STOP_WORDS)
