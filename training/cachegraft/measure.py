"""Measures readers on the held-out tenth of the project's passages."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from axis_lora.data.names import Names
from cachegraft.answers import Verdict, read_all
from cachegraft.batches import tokenize
from cachegraft.data.examples import Example, Reading
from cachegraft.data.settings import Settings
from cachegraft.data.wording import Wording
from cachegraft.receiver import Receiver
from cachegraft.sharer import Sharer

PRECISION = 0.9
MIN_OVERLAP = 0.5


class Exam:
    """Each answerable question is also put to the held-out passages that are most like it."""

    def __init__(self, readings: Sequence[Reading], sharer: Sharer, lookalikes: int) -> None:
        random, settings = Random(0), Settings(Names.generate(1), is_fixed=True)
        passages = {each.text: settings.passage(each.text, random) for each in readings}
        self._sharer = sharer
        self._descriptions = [
            Example(description, passages[each.text], description in each.true)
            for each in readings
            for description in (*each.true, *each.false)
        ]
        ask = Wording.learn(readings).as_question
        self._asked = [replace(each, query=ask(each.query, random)) for each in self._descriptions]
        questions = [
            Example(question, passages[each.text], answer is not None, True, answer)
            for each in readings
            for question, answer in each.asks
        ]
        owners = {each.query: each.passage for each in questions if each.answer}
        others = sharer.lookalikes(owners, list(passages.values()), lookalikes)
        # Each question with its own passage first.
        self._questions = [
            [own, *(Example(own.query, passages[text], 0) for text in others.get(own.query, ()))]
            for own in questions
        ]

    def sit(self, receiver: Receiver, *, has_cache: bool) -> dict[str, float]:
        examples = [*self._descriptions, *self._asked]
        examples += [example for group in self._questions for example in group]
        items = tokenize(self._sharer.encoder.tokenizer, examples)
        verdicts = read_all(receiver, items, self._sharer if has_cache else None)
        said = dict(zip(examples, verdicts, strict=True))

        def support_auc(group: Sequence[Example]) -> float:
            return auc([(said[each].support, bool(each.support)) for each in group])

        answerable = [group for group in self._questions if group[0].answer]
        return {
            "support AUC, descriptions": support_auc(self._descriptions),
            "support AUC, the same as questions": support_auc(self._asked),
            "support AUC, answerable or not": support_auc([each[0] for each in self._questions]),
            "right span, given the passage": fmean(
                is_right(said[own].answer, own.answer) for own, *_ in answerable
            ),
            "right passage first, by support": fmean(
                max(group, key=lambda each: said[each].support) is group[0] for group in answerable
            ),
            "coverage at 90% precision, by margin": self._coverage(said, lambda it: it.margin),
            "the same, by margin plus support": self._coverage(
                said, lambda it: it.margin + it.support
            ),
        }

    def _coverage(
        self, said: Mapping[Example, Verdict], score: Callable[[Verdict], float]
    ) -> float:
        best = [max(group, key=lambda each: score(said[each])) for group in self._questions]
        answers = [(score(said[each]), is_right(said[each].answer, each.answer)) for each in best]
        return right_at_precision(answers) / sum(bool(own.answer) for own, *_ in self._questions)


def is_right(given: str, answer: str | None) -> bool:
    """Whether the F1 of their words, articles aside, is at least a half."""
    ours, theirs = (
        Counter(re.findall(r"\b(?!(?:the|an?)\b)\w+", text.lower()))
        for text in (given, answer or "")
    )
    shared = (ours & theirs).total()
    return shared > 0 and 2 * shared >= MIN_OVERLAP * (ours.total() + theirs.total())


def auc(scored: Sequence[tuple[float, bool]]) -> float:
    """The chance that a true case outscores a false one."""
    true, false = ([score for score, label in scored if label == side] for side in (True, False))
    return fmean((high > low) + (high == low) / 2 for high in true for low in false)


def right_at_precision(scored: Sequence[tuple[float, bool]]) -> int:
    """The most right answers that any threshold lets through while keeping the precision."""
    most = right = 0
    for given, (_, is_correct) in enumerate(sorted(scored, key=lambda each: -each[0]), start=1):
        right += is_correct
        if right / given >= PRECISION:
            most = right
    return most


def table(columns: Mapping[str, Mapping[str, float]]) -> str:
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    for measure in next(iter(columns.values())):
        rows.append([measure, *(f"{column[measure]:.3f}" for column in columns.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
