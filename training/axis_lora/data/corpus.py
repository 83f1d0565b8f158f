"""Loads the events of one split: the project's pairs, SQuAD, and first-person texts."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from axis_lora.data.events import PAIR_SOURCES, Corpus, Event, Source, Split, split_of
from axis_lora.data.jsonl import Record, read_jsonl
from axis_lora.errors import InputError

PAIRS_FOLDER = Path(__file__).parents[2] / "pairs"
PASSAGE_WORDS = 60
# A word in more than this share of the texts says too little to be searched for.
KEYWORD_MAX_SHARE = 0.004

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_WORD = re.compile(r"(?<![{\w'])[a-z]{3,}(?![\w'])")


def load_corpus(data: Path, split: Split) -> Corpus:
    corpus = load_pairs(split)
    corpus["article"] = _load_squad(data / "squad", split)
    corpus["journal"] = _load_texts(data / "lemotif", "journal", split)
    corpus["talk"] = _load_texts(data / "persona-chat", "talk", split)
    for source, events in corpus.items():
        if not events:
            raise InputError(f"{data} has too few {source} texts to make a {split} split.")
    _add_keywords([event for events in corpus.values() for event in events])
    return corpus


def load_pairs(split: Split, folder: Path = PAIRS_FOLDER) -> Corpus:
    corpus: Corpus = {source: [] for source in PAIR_SOURCES}
    for path in sorted(folder.glob("*.jsonl")):
        for first, second in read_jsonl(path, _parse_pair):
            if split_of(first.text) == split:
                corpus[first.source] += [first, second]
    return corpus


def cut_passages(text: str) -> list[str]:
    """Runs of whole sentences, of the length that the app embeds."""
    passages: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        if passages and len(f"{passages[-1]} {sentence}".split()) <= PASSAGE_WORDS:
            passages[-1] += f" {sentence}"
        else:
            passages.append(sentence)
    return passages


def _parse_pair(record: Record) -> tuple[Event, Event]:
    if record["kind"] not in PAIR_SOURCES:
        raise ValueError(f"the kind {record['kind']!r} is not one of {', '.join(PAIR_SOURCES)}.")
    first, second = (
        Event(record["kind"], side["text"], (*side["about"], *side["questions"]))
        for side in (record["a"], record["b"])
    )
    first.twin, second.twin = second, first
    return first, second


def _load_texts(folder: Path, source: Source, split: Split) -> list[Event]:
    texts = read_jsonl(folder / "texts.jsonl", lambda record: str(record["text"]))
    return [Event(source, cut_passages(text)[0]) for text in texts if split_of(text) == split]


def _load_squad(folder: Path, split: Split) -> list[Event]:
    questions = defaultdict(list)
    for paragraph_id, question, answer in read_jsonl(
        folder / "pairs.jsonl", lambda row: (row["passage_id"], row["query"], row["answer"])
    ):
        questions[paragraph_id].append((question, answer))

    events = []
    for paragraph_id, title, text in read_jsonl(
        folder / "texts.jsonl", lambda row: (row["id"], row["title"], row["text"])
    ):
        # Whole articles are held out, since their paragraphs overlap.
        if split_of(title) == split:
            events += _paragraph_events(text, questions[paragraph_id])
    return events


def _paragraph_events(text: str, questions: list[tuple[str, str]]) -> list[Event]:
    """A question belongs to the one passage that holds its answer; a neighbour is the twin."""
    events = [Event("article", passage) for passage in cut_passages(text)]
    for question, answer in questions:
        holders = [event for event in events if answer in event.text]
        if len(holders) == 1:
            holders[0].queries += (question,)
    if len(events) > 1:
        for index, event in enumerate(events):
            event.twin = events[index - 1]
    return [event for event in events if event.queries]


def _add_keywords(events: list[Event]) -> None:
    words = [dict.fromkeys(_WORD.findall(event.text)) for event in events]
    counts = Counter(word for own in words for word in own)
    most = max(2, KEYWORD_MAX_SHARE * len(events))
    for event, own in zip(events, words, strict=True):
        event.keywords = tuple(word for word in own if counts[word] <= most)
