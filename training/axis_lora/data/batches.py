"""A batch: queries, their memories, and the near misses that each must be told from."""

from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random

from axis_lora.adapter import Axis
from axis_lora.data.dates import day_outside
from axis_lora.data.diaries import Diary
from axis_lora.data.events import Corpus
from axis_lora.data.memories import Memory
from axis_lora.data.names import Names
from axis_lora.data.queries import Query, bare_query, dated_from, event_query, naming, stamped

QUERIES_PER_DIARY = 16
AXIS_SHARES: dict[Axis, float] = {"time": 0.3, "place": 0.25, "person": 0.25}
BARE_SHARE = 0.06
RELATIVE_SHARE = 0.07
STAMPED_SHARE = 0.12
WRONG_DATE_REACH_DAYS = (45, 200, 800, 1800)
ASKED_WITHIN_DAYS = (3, 30, 300, 2000)


@dataclass(frozen=True)
class Batch:
    queries: list[Query]
    memories: list[Memory]


def draw_batch(corpus: Corpus, names: Names, size: int, random: Random) -> Batch:
    queries: list[Query] = []
    memories: list[Memory] = []
    while len(queries) < size:
        diary = Diary.invent(corpus, names, random)
        for _ in range(min(QUERIES_PER_DIARY, size - len(queries))):
            memory = diary.write(diary.draw_event(), diary.draw_setting())
            query = _ask(memory, diary)
            queries.append(query)
            memories += [memory, *_counterfactuals(query, memory, diary), *_rivals(memory, diary)]
    return Batch(queries, memories)


def other_than(name: str, choices: list[str], random: Random) -> str:
    return random.choice([choice for choice in choices if choice != name])


def _ask(memory: Memory, diary: Diary) -> Query:
    random = diary.random
    if random.random() < BARE_SHARE:
        query = naming(bare_query(random), memory, random.choices(list(AXIS_SHARES), k=2), random)
        if query.when or query.place or query.person:
            return query

    query = event_query(memory, random)
    now = memory.setting.day + timedelta(days=random.randint(0, random.choice(ASKED_WITHIN_DAYS)))
    is_relative = memory.day is not None and random.random() < RELATIVE_SHARE
    if is_relative:
        query = dated_from(query, memory.setting.day, now, random)
    axes = [axis for axis, share in AXIS_SHARES.items() if random.random() < share]
    query = naming(query, memory, axes, random)
    # Half of the relative dates go without a "now", as they do in the app's search field.
    if random.random() < (0.5 if is_relative else STAMPED_SHARE):
        style = random.choice(("slashes", diary.date_style))
        query = stamped(query, now, replace(diary.draw_header(), date_style=style))
    return query


def _counterfactuals(query: Query, memory: Memory, diary: Diary) -> list[Memory]:
    """One copy for each axis that the query names, wrong in that axis alone."""
    random, setting = diary.random, memory.setting
    settings = []
    if query.when:
        day = day_outside(query.when, setting.day, random.choice(WRONG_DATE_REACH_DAYS), random)
        settings.append(replace(setting, day=day))
    if query.place:
        settings.append(replace(setting, place=other_than(query.place, diary.places, random)))
    if query.person:
        settings.append(replace(setting, person=other_than(query.person, diary.people, random)))
    if query.author:
        settings.append(replace(setting, author=other_than(query.author, diary.people, random)))
    return [replace(memory, setting=changed) for changed in settings]


def _rivals(memory: Memory, diary: Diary) -> list[Memory]:
    """Other events, mostly in the very setting that the query names."""
    random, event = diary.random, memory.event
    rivals = [diary.write(event.twin, memory.setting)] if event.twin else []
    if event.lookalikes:
        setting = random.choice((memory.setting, diary.draw_setting()))
        rivals.append(diary.write(random.choice(event.lookalikes), setting))
    if diary.is_chat:
        rivals.append(diary.small_talk(memory.setting))
    return rivals
