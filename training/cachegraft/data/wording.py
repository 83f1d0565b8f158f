"""Rewords a description by rule: as a question, as a plan, or with a name changed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from cachegraft.data.examples import Reading

IRREGULAR = dict(
    pair.split(":")
    for pair in """ate:eat became:become began:begin blew:blow bought:buy broke:break brought:bring
    built:build burnt:burn came:come caught:catch chose:choose cut:cut drank:drink drew:draw
    drove:drive dug:dig fed:feed fell:fall flew:fly forgot:forget found:find gave:give got:get
    had:have heard:hear held:hold hid:hide hit:hit hung:hang hurt:hurt kept:keep left:leave
    lent:lend lost:lose made:make met:meet paid:pay put:put quit:quit ran:run rang:ring read:read
    rode:ride said:say sang:sing sat:sit saw:see sent:send set:set slept:sleep sold:sell
    spent:spend spoke:speak stole:steal stood:stand swam:swim taught:teach threw:throw told:tell
    took:take tore:tear went:go woke:wake won:win wore:wear wrote:write beat:beat""".split()
)
QUESTION_FORMS = (
    *("When did {} {}?", "when did {} {}", "When did {} last {}?", "when did {} first {}"),
    *("How many times did {} {}?", "how many times did {} {}", "Did {} ever {}?", "did {} {}"),
)
PHRASE_FORMS = ("When was the {}?", "when was the {}", "that time {}", "the day of the {}")
UNDONE_FORMS = (
    *("Meant to {}", "Hoping to {}", "Going to {} next month", "Didn't {}", "Might {}", "Must {}"),
    *("Was supposed to {} but it fell through", "We plan to {}", "I want to {} one day"),
    *("Couldn't {}", "Decided not to {}", "Thinking I should {}", "Never did {}", "Will {} soon"),
)
_CALENDAR = re.compile(
    r"(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June|July|August"
    r"|September|October|November|December|Mrs|Miss"
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,}\b")


@dataclass(frozen=True)
class Wording:
    """Knows words and names from the texts themselves, so it needs no dictionary."""

    words: frozenset[str]
    names: frozenset[str]

    @classmethod
    def learn(cls, readings: Sequence[Reading]) -> "Wording":
        texts = "\n".join(each.text for each in readings)
        queries = "\n".join(
            query for each in readings for query in (*dict(each.asks), *each.true, *each.false)
        )
        common = set(re.findall(r"\b[a-z]+\b", texts))
        inside = re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", f"{texts}\n{queries}")
        names = {name for name in inside if name.lower() not in common}
        names |= {"Mum", "Mom", "Dad", "Gran", "Grandma", "Grandad"}
        return cls(
            frozenset(common | set(re.findall(r"\b[a-z]+\b", queries))),
            frozenset(name for name in names if not _CALENDAR.fullmatch(name)),
        )

    def names_in(self, text: str) -> list[str]:
        return [word for word in dict.fromkeys(_CAPITALISED.findall(text)) if word in self.names]

    def infinitive(self, word: str) -> str | None:
        """Of a verb in the past tense; None for any other word."""
        if word in IRREGULAR:
            return IRREGULAR[word]
        if len(word) < 5 or not word.endswith("ed") or word.endswith("eed"):
            return None
        stems = [word[:-1], word[:-2]]
        if word[-3] == word[-4]:
            stems.append(word[:-3])
        if word[-3] == "i":
            stems.insert(0, word[:-3] + "y")
        return next((stem for stem in stems if stem in self.words), None)

    def as_question(self, description: str, random: Random) -> str:
        """Asks when, how often or whether. It holds of a passage just when the description does."""
        words = description.split()
        for at, word in enumerate(words[:3]):
            if word in ("was", "were"):
                return f"When {word} {' '.join(words[:at]) or 'I'} {' '.join(words[at + 1 :])}?"
            if verb := self.infinitive(word):
                subject = " ".join(words[:at]) or random.choice(("I", "I", "we"))
                action = " ".join([verb, *words[at + 1 :]])
                return random.choice(QUESTION_FORMS).format(subject, action)
        if any(word.endswith("ed") for word in words):
            return description
        return random.choice(PHRASE_FORMS).format(re.sub(r"^(the|an?|my|our) ", "", description))

    def undone(self, clause: str, random: Random) -> str | None:
        """Turns "Took the bus" into a plan or a failure, if the clause starts with such a verb."""
        first, _, rest = re.sub(r"^(I|We) ", "", clause).partition(" ")
        verb = self.infinitive(first.lower())
        return random.choice(UNDONE_FORMS).format(f"{verb} {rest}") if verb and rest else None


def named_in(query: str, names: Iterable[str]) -> list[str]:
    """Those of the names that a query holds, in whatever case it was typed."""
    words = set(re.findall(r"\w+", query.lower()))
    return [name for name in names if name.lower() in words]


def swap_word(text: str, old: str, new: str) -> str:
    """Keeps a name in lower case where it was typed so."""
    return re.sub(
        r"\w+",
        lambda word: {old: new, old.lower(): new.lower()}.get(word[0], word[0]),
        text,
    )
