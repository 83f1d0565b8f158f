from dataclasses import replace
from datetime import date, time, timedelta
from random import Random

import pytest
from conftest import write_jsonl

from axis_lora.data.batches import Batch, draw_batch
from axis_lora.data.corpus import cut_passages, load_pairs
from axis_lora.data.dates import absolute_when, day_outside, relative_when
from axis_lora.data.events import Event
from axis_lora.data.labels import kinship, relevance
from axis_lora.data.memories import Header, Memory, Setting
from axis_lora.data.queries import Query, query_from
from axis_lora.errors import InputError

SWIM = Event("diary", "Swam with {person}.")
SETTING = Setting(date(2022, 1, 8), "Leeds", "Ada", "Ben")
MEMORY = Memory(SWIM, SWIM.text, SETTING, Header(has_place=True))


def moved(**changes):
    return replace(MEMORY, setting=replace(SETTING, **changes))


@pytest.mark.parametrize(
    ("header", "lead"),
    [
        (Header(has_place=True, has_author=True), "[8 January 2022, Leeds] Ben: "),
        (Header("clock first", time(0, 5)), "[12:05 AM on 8 January, 2022] "),
        (Header("slashes", time(17, 5)), "[2022/01/08 (Sat) 17:05] "),
        (Header("undated"), ""),
    ],
)
def test_a_passage_leads_with_its_header(header, lead):
    assert replace(MEMORY, header=header).passage == f"passage: {lead}Swam with Ada."


def test_no_text_is_in_two_splits():
    train, validation, test = (
        {event.text for events in load_pairs(split).values() for event in events}
        for split in ("train", "validation", "test")
    )
    assert min(len(validation), len(test)) > 100
    assert len(train | validation | test) == len(train) + len(validation) + len(test)


def test_a_broken_pair_is_named_by_its_line(tmp_path):
    side = {"text": "x", "about": [], "questions": []}
    write_jsonl(tmp_path / "mine.jsonl", [{"kind": "note", "a": side, "b": side}, {"kind": "note"}])
    with pytest.raises(InputError, match=r"mine\.jsonl, line 2: the field 'a' is missing"):
        load_pairs("train", tmp_path)


def test_passages_are_whole_sentences_of_sixty_words_at_most():
    sentence = "One " + "word " * 23 + "more."
    assert cut_passages(" ".join([sentence] * 3)) == [f"{sentence} {sentence}", sentence]


def test_a_date_phrase_covers_its_day_and_not_its_counterfactual():
    random = Random(0)
    for _ in range(2_000):
        day = date(1990, 1, 1) + timedelta(days=random.randrange(15_000))
        now = day + timedelta(days=random.randrange(random.choice((20, 6_000))))
        for when in (absolute_when(day, random), relative_when(day, now)):
            assert when.covers(day), when
            assert not when.covers(day_outside(when, day, 10, random))


@pytest.mark.parametrize(
    ("now", "phrase"),
    [
        (date(2021, 12, 31), "yesterday"),
        (date(2022, 1, 20), "last month"),
        (date(2022, 3, 1), "three months ago"),
        (date(2023, 6, 1), "two years ago"),
    ],
)
def test_relative_dates_count_back_from_now(now, phrase):
    assert relative_when(date(2021, 12, 30), now).phrase == phrase


def test_a_copy_is_wrong_only_in_an_axis_that_the_query_names():
    other = replace(MEMORY, event=Event("diary", "Ran."), template="Ran.")
    memories = [MEMORY, moved(person="Cy"), moved(place="York"), other]
    tells, fits = relevance(Batch([query_from("a dip with {person}", MEMORY)], memories))
    assert tells.tolist() == [[True, True, True, False]]
    assert fits.tolist() == [[True, False, True, False]]


def test_kinship_ignores_what_a_passage_does_not_show():
    bare = replace(MEMORY, header=Header("undated"))
    kin = kinship([MEMORY, moved(day=date(2022, 1, 30)), moved(day=date(2023, 1, 8)), bare])
    assert kin["time"][0].tolist() == [True, True, False, False]
    assert kin["place"][0].tolist() == [True, True, True, False]
    assert not kin["place"][3].any()


def test_the_gate_is_taught_the_axes_that_a_query_names():
    assert Query("a dip", SWIM).gate_target() == [0, 0, 0, 1]
    assert Query("a dip with my sister", SWIM, place="Leeds").gate_target() == [0, 0.25, 0.25, 0.5]
    assert Query("in Leeds", None, place="Leeds").gate_target() == [0, 1, 0, 0]


def test_every_query_of_a_batch_has_an_answer_and_no_open_slot(corpus, names):
    batch = draw_batch(corpus, names, 500, Random(0))
    _, fits = relevance(batch)
    assert fits.shape[0] == 500
    assert fits.any(dim=1).all()
    texts = [query.text for query in batch.queries] + [each.passage for each in batch.memories]
    assert [text for text in texts if "{" in text] == []
