"""Examples from the project's passages: their own labels, lookalikes, and spoiled truths."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from cachegraft.data.examples import Example, Passage, Reading
from cachegraft.data.settings import Settings
from cachegraft.data.wording import Wording, named_in, swap_word
from cachegraft.words import STOP_WORDS

LOOKALIKE_SHARE = 0.25
RENAMED_SHARE = 0.25
AS_QUESTION_SHARE = 0.3
UNDONE_SHARE = 0.7
QUOTED_SHARE = 0.3
# A label made by rule is sometimes wrong, so it is not taught as certain.
DOUBTFUL = 0.05

_CLAUSE = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][\w' ]+(?=[.,!])")
_NOT_A_FACT = re.compile(r"n't|\b(not|no|never|will|if|might|maybe|must|should|would)\b", re.I)


@dataclass(frozen=True)
class Diary:
    readings: Sequence[Reading]
    # For a query, the other texts that the sharer retrieves first.
    lookalikes: Mapping[str, Sequence[str]]
    wording: Wording
    settings: Settings

    def examples(self, random: Random) -> Iterator[Example]:
        for reading in self.readings:
            for example in self._labelled(reading, random):
                yield self.settings.situate(example, random)
                if example.support:
                    yield from self._near_misses(example, reading, random)
            yield from self._quoted(reading, random)

    def _labelled(self, reading: Reading, random: Random) -> Iterator[Example]:
        for question, answer in reading.asks:
            passage = self.settings.passage(reading.text, random)
            yield Example(question, passage, answer is not None, asks_span=True, answer=answer)
        for description in (*reading.true, *reading.false):
            passage = self.settings.passage(reading.text, random)
            yield Example(self._asked(description, random), passage, description in reading.true)

    def _near_misses(self, true: Example, reading: Reading, random: Random) -> Iterator[Example]:
        false = replace(true, support=DOUBTFUL, answer=None)
        own_names = self.wording.names_in(reading.text)
        named = named_in(true.query, own_names)
        if named and random.random() < RENAMED_SHARE:
            others = [name for name in own_names if name not in named and name != true.answer]
            if not others or random.random() < 0.5:
                others = [random.choice(self.settings.names.first_names)]
            query = swap_word(true.query, random.choice(named), random.choice(others))
            yield replace(false, query=query)
        texts = self.lookalikes.get(true.query) or self.lookalikes.get(reading.true[0])
        if texts and random.random() < LOOKALIKE_SHARE:
            text, query = random.choice(texts), true.query
            # In one diary the wrong passage names the same people, so names must not give it away.
            for old, new in zip(named, self.wording.names_in(text), strict=False):
                query = swap_word(query, old, new)
            yield replace(false, query=query, passage=self.settings.passage(text, random))

    def _quoted(self, reading: Reading, random: Random) -> Iterator[Example]:
        """Queries in the passage's own words. Without them, shared words would signal a trap."""
        clauses = [
            clause
            for clause in _CLAUSE.findall(reading.text)
            if 3 <= len(_content(clause)) <= 7 and not _NOT_A_FACT.search(clause)
        ]
        passage = self.settings.passage(reading.text, random)
        for clause in clauses:
            is_name = clause.split()[0] in self.wording.names
            query = clause if is_name else clause[0].lower() + clause[1:]
            words, undone = _content(clause), self.wording.undone(clause, random)
            if undone and random.random() < UNDONE_SHARE:
                query = self._asked(query, random)
                yield Example(query, _rewritten(passage, clause, undone), DOUBTFUL)
                yield Example(query, passage, 1)
            elif random.random() < QUOTED_SHARE:
                if random.random() < 0.5:
                    words = sorted(random.sample(words, random.randint(1, 3)), key=words.index)
                    query = " ".join(words)
                yield Example(query, passage, 1)
                stranger = random.choice(_content(random.choice(self.readings).text))
                spoiled = swap_word(query, words[-1], stranger)
                if spoiled != query and stranger.lower() not in reading.text.lower():
                    yield Example(spoiled, passage, DOUBTFUL)

    def _asked(self, description: str, random: Random) -> str:
        is_asked = random.random() < AS_QUESTION_SHARE
        return self.wording.as_question(description, random) if is_asked else description


def _content(text: str) -> list[str]:
    return [word for word in re.findall(r"\w[\w']+", text) if word.lower() not in STOP_WORDS]


def _rewritten(passage: Passage, old: str, new: str) -> Passage:
    return replace(passage, text=passage.text.replace(old, new))
