import re
from pathlib import Path
from random import Random

import pytest
from conftest import write_jsonl

from axis_lora.data.events import Event
from axis_lora.errors import InputError
from cachegraft.data.diary import Diary
from cachegraft.data.examples import Reading, find_answer, load_own_readings, load_readings
from cachegraft.data.pairs import pair_examples
from cachegraft.data.public import public_examples
from cachegraft.data.settings import Settings
from cachegraft.data.wording import Wording, swap_word
from cachegraft.words import STOP_WORDS, content_tokens

READINGS = load_own_readings(held_out=False)
WORDING = Wording.learn(READINGS)


def kept_words(text, date_length=0):
    tokens = list(re.finditer(r"\w+|\S", text))
    starts = [token.start() for token in tokens]
    return [tokens[at][0] for at in content_tokens(text, date_length, starts)]


def test_the_cache_leaves_out_the_date_stop_words_punctuation_and_other_scripts():
    text = "[8 May 2022, Leeds] I didn't see Zoë's 3.5 kg кот, can't go."
    kept = ["Leeds", "see", "Zoë", "3", ".", "5", "kg", "can", "'", "t"]
    assert kept_words(text, len("[8 May 2022")) == kept


def test_the_cache_holds_the_first_sixty_tokens():
    words = [f"w{number}" for number in range(70)]
    assert kept_words(" the ".join(words)) == words[:60]


def test_the_stop_words_are_those_of_the_app():
    source = (Path(__file__).parents[2] / "src/language/en/stop-words.ts").read_text()
    assert set(re.search(r"`(.*?)`", source, re.DOTALL)[1].split()) == STOP_WORDS


def test_an_answer_is_found_as_whole_words_first():
    assert find_answer("In 1930 we had 3 cats", "3") == (15, 16)
    assert find_answer("cost RM6", "6") == (7, 8)


def test_an_answer_outside_its_text_is_refused_by_line(tmp_path):
    write_jsonl(tmp_path / "set.jsonl", [{"text": "Rain.", "asks": [["Who?", "Ann"]]}])
    with pytest.raises(InputError, match="line 1: the answer 'Ann' is not in its text"):
        load_readings(tmp_path / "set.jsonl")


@pytest.mark.parametrize(
    ("description", "pattern"),
    [
        ("borrowed a ladder", r"did (i|we) (last |first |ever )?borrow a ladder"),
        ("Hal took the bus", r"did hal (last |first |ever )?take the bus"),
        ("carried the flask", r" carry the flask"),
        ("Mam's operation was postponed", r"^when was mam's operation postponed"),
    ],
)
def test_a_description_becomes_a_question(description, pattern):
    assert re.search(pattern, WORDING.as_question(description, Random(0)).lower())


def test_only_a_past_deed_becomes_a_plan():
    assert "take the bus" in WORDING.undone("We took the bus", Random(0))
    assert WORDING.undone("Rain all day", Random(0)) is None


def test_a_swapped_name_keeps_its_case_and_spares_longer_words():
    assert swap_word("Ann's annual, ann", "Ann", "Bo") == "Bo's annual, bo"


def test_diary_examples_keep_their_answers_and_never_show_a_held_out_text(names):
    examples = list(Diary(READINGS, {}, WORDING, Settings(names, False)).examples(Random(0)))
    held_out = {reading.text for reading in load_own_readings(held_out=True)}
    assert len(held_out) > 50
    assert not held_out & {example.passage.text for example in examples}
    for example in examples:
        if example.asks_span:
            assert (example.answer is not None) == (example.support == 1)
            assert (example.answer or "") in example.passage.text


def test_a_lookalike_is_asked_about_its_own_people_and_gives_no_answer(names):
    reading = Reading("Paid Hal $25.", (("What did I pay Hal?", "$25"),), ("paid up",))
    lookalikes = {"What did I pay Hal?": ["Saw Vince."]}
    diary = Diary([reading] * 40, lookalikes, WORDING, Settings(names, False))
    wrong = [each for each in diary.examples(Random(0)) if each.passage.text == "Saw Vince."]
    assert {(each.query, each.answer) for each in wrong} == {("What did I pay Vince?", None)}


def test_a_pair_is_true_only_of_its_own_event_and_person(names):
    event = Event("diary", "Swam with {person}.", ("a dip",))
    event.twin = Event("diary", "Ran with {person}.", ("a jog",))
    examples = list(pair_examples([event] * 60, Settings(names, False), Random(0)))
    assert {example.support for example in examples} == {0, 0.08, 1}
    for example in examples:
        text, person = example.passage.text, example.query.partition(" with ")[2]
        assert (example.support == 1) == (text.startswith("Swam") and person in text)


def test_a_public_passage_is_cut_around_its_answer():
    filler = "Nothing much " + "at all " * 20 + "happened."
    text = f"{filler} {filler} The mill burned down in 1911. {filler}"
    sets = {"squad2": [Reading(text, (("When did the mill burn?", "1911"),))]}
    example = next(public_examples(sets, Random(0)))
    assert (example.passage.text, example.answer) == ("The mill burned down in 1911.", "1911")
