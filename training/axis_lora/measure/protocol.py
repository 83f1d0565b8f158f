"""The Axis-LoRA paper's protocol: Recall@10 on LoCoMo and LongMemEval, each as one pool."""

from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from axis_lora.data.jsonl import Record, read_jsonl
from axis_lora.encoder import Encoder
from axis_lora.measure.report import markdown_table, points
from axis_lora.scoring import adapted_scores, frozen_scores

TOP = 10


@dataclass(frozen=True)
class Benchmark:
    name: str
    max_tokens: int
    # (id, text). In LoCoMo, ids repeat.
    memories: list[tuple[str, str]]
    # (text, ids of the evidence)
    questions: list[tuple[str, set[str]]]


def load_locomo(folder: Path) -> Benchmark:
    """The paper matches turns by bare id, so the same id in another conversation is a hit too."""

    def turn(record: Record) -> tuple[str, str]:
        text = f"[{record['date_raw']}] {record['author']}: {record['text']}"
        return record["id"].rpartition("/")[2], text

    def question(record: Record) -> tuple[str, set[str]]:
        return record["text"], {each.rpartition("/")[2] for each in record["relevant"]}

    memories = read_jsonl(folder / "memories.jsonl", turn)
    questions = [each for each in read_jsonl(folder / "queries.jsonl", question) if each[1]]
    return Benchmark("LoCoMo", 256, memories, questions)


def load_longmemeval(folder: Path) -> Benchmark:
    def chat(record: Record) -> tuple[str, str]:
        return record["id"], record["text"]

    def question(record: Record) -> tuple[str, set[str]]:
        return f"[{record['asked_at_raw']}] {record['text']}", set(record["relevant"])

    memories = read_jsonl(folder / "memories.jsonl", chat)
    questions = [each for each in read_jsonl(folder / "queries.jsonl", question) if each[1]]
    return Benchmark("LongMemEval", 512, memories, questions)


def recalls(scores: Tensor, benchmark: Benchmark) -> Tensor:
    """For each question, the share of its evidence in the top ten."""
    ranked = scores.topk(min(TOP, scores.shape[1])).indices.tolist()
    shares = []
    for columns, (_, evidence) in zip(ranked, benchmark.questions, strict=True):
        found = {benchmark.memories[column][0] for column in columns}
        shares.append(len(found & evidence) / len(evidence))
    return torch.tensor(shares)


@torch.no_grad()
def frozen_and_adapted(encoder: Encoder, benchmark: Benchmark) -> tuple[Tensor, Tensor]:
    limit = benchmark.max_tokens
    queries = encoder.encode([f"query: {text}" for text, _ in benchmark.questions], limit)
    passages = encoder.encode([f"passage: {text}" for _, text in benchmark.memories], limit)
    adapted = adapted_scores(queries, passages, encoder.network.adapter.gate)
    return recalls(frozen_scores(queries, passages), benchmark), recalls(adapted, benchmark)


def protocol_report(encoder: Encoder, data: Path) -> str:
    benchmarks = [load_locomo(data / "locomo"), load_longmemeval(data / "longmemeval")]
    results = {benchmark.name: [frozen_and_adapted(encoder, benchmark)] for benchmark in benchmarks}
    results["mean of both"] = [result for (result,) in results.values()]
    rows = [
        (
            name,
            points(*(frozen for frozen, _ in sets)),
            points(*(adapted for _, adapted in sets)),
            points(*(adapted - frozen for frozen, adapted in sets), sign="+"),
        )
        for name, sets in results.items()
    ]
    return markdown_table(("Recall@10", "frozen", "adapted", "gain"), rows)
