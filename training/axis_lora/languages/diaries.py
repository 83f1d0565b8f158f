"""A fixed set of small diaries, in English and nine other languages, each with its queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from axis_lora.adapter import Axis
from axis_lora.data.batches import Batch, other_than
from axis_lora.data.corpus import load_pairs
from axis_lora.data.dates import day_outside
from axis_lora.data.events import Event, Split, split_of
from axis_lora.data.jsonl import Record, read_jsonl
from axis_lora.data.memories import Header, Memory, Setting
from axis_lora.data.names import Names
from axis_lora.data.queries import Query, naming, query_from
from axis_lora.languages.wording import FOLDER, Wording, load_wordings

EVENTS_PER_DIARY = 16
CAST_SIZE = 4
AXIS_SHARES: dict[Axis, float] = {"time": 0.55, "place": 0.35, "person": 0.35}
ASIDE_SHARE = 0.2
BARE_SHARE = 0.15
# There are few events in other languages, so each is told in two settings.
TELLINGS = 2
READING_FOLDER = FOLDER.parent / "reading"


def draw_diaries(splits: Sequence[Split], english_events: int, seed: int) -> list[Batch]:
    random, names, wordings = Random(seed), Names.generate(seed), load_wordings()
    english = _english_events(splits, random)[:english_events]
    groups: list[tuple[Wording | None, list[Event]]] = [(None, english)]
    foreign = _foreign_events(splits)
    groups += [(wording, foreign[wording.language]) for wording in wordings] * TELLINGS
    diaries = []
    for wording, events in groups:
        count = round(len(events) / EVENTS_PER_DIARY) or 1
        size = 2 * -(-len(events) // (2 * count))
        for start in range(0, len(events), size or 1):
            people = (
                wording.people if wording else list({names.person(random): 0 for _ in range(9)})
            )
            places = wording.places if wording else names.places
            cast = random.sample(people, CAST_SIZE), random.sample(places, CAST_SIZE)
            diaries.append(_diary(events[start : start + size], cast, wording, wordings, random))
    return diaries


def joined(diaries: Sequence[Batch]) -> Batch:
    return Batch(
        [query for diary in diaries for query in diary.queries],
        [memory for diary in diaries for memory in diary.memories],
    )


def _english_events(splits: Sequence[Split], random: Random) -> list[Event]:
    """Twins stay side by side. The reader's passages tell of several things, as real entries do."""
    corpora = [load_pairs(split) for split in splits]
    events = [event for corpus in corpora for event in (*corpus["diary"], *corpus["note"])]
    for path in sorted(READING_FOLDER.glob("*.jsonl")):
        told = read_jsonl(path, lambda row: Event("diary", row["text"], tuple(row["true"])))
        events += [event for event in told if split_of(event.text) in splits]
    twos = [events[start : start + 2] for start in range(0, len(events), 2)]
    return [event for two in random.sample(twos, len(twos)) for event in two]


def _foreign_events(splits: Sequence[Split]) -> dict[str, list[Event]]:
    """An event's first query is in its own language, and its second in English."""

    def parse(record: Record) -> tuple[str, list[Event]]:
        sides = (record["a"], record["b"])
        pair = [Event("diary", side["text"], (side["about"], side["english"])) for side in sides]
        return record["language"], pair

    events: dict[str, list[Event]] = defaultdict(list)
    for language, pair in read_jsonl(FOLDER / "pairs.jsonl", parse):
        if split_of(pair[0].text) in splits:
            events[language] += pair
    return events


def _diary(
    events: list[Event],
    cast: tuple[list[str], list[str]],
    wording: Wording | None,
    wordings: list[Wording],
    random: Random,
) -> Batch:
    people, places = cast
    first_day = date(random.randint(2005, 2028), 1, 1)
    diary = Batch([], [])
    for event in events:
        day = first_day + timedelta(random.randrange(1000))
        setting = Setting(day, random.choice(places), random.choice(people), author="")
        asides = (random.choice(events),) if random.random() < ASIDE_SHARE else ()
        parts = list({each.text: 0 for each in (event, *asides)})
        header = Header(has_place=random.random() < 0.5)
        memory = Memory(event, " ".join(random.sample(parts, len(parts))), setting, header, asides)

        plain = [query_from(template, memory) for template in event.queries]
        axes = [axis for axis, share in AXIS_SHARES.items() if random.random() < share]
        if wording:
            named = wording.naming(plain[0], memory, axes, random)
        else:
            random.shuffle(plain)
            named = naming(plain[-1], memory, axes, random)
        diary.queries.extend(dict.fromkeys([*plain[:2], named]))
        diary.memories.extend([memory, *_counterfactual(named, memory, cast, random)])
        if random.random() < BARE_SHARE:
            bare = random.choice(wordings).naming(Query("", None), memory, axes, random)
            diary.queries.extend([bare] if bare.words else [])
    return diary


def _counterfactual(
    query: Query, memory: Memory, cast: tuple[list[str], list[str]], random: Random
) -> list[Memory]:
    """At most one copy that is wrong in an axis that the query names: passages are dear."""
    setting, wrong = memory.setting, []
    if query.when:
        wrong.append(replace(setting, day=day_outside(query.when, setting.day, 400, random)))
    if query.person:
        wrong.append(replace(setting, person=other_than(query.person, cast[0], random)))
    if query.place:
        wrong.append(replace(setting, place=other_than(query.place, cast[1], random)))
    is_wanted = wrong and random.random() < 0.6
    return [replace(memory, setting=random.choice(wrong))] if is_wanted else []
