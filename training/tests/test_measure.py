import torch
from conftest import write_jsonl

from axis_lora.data.corpus import load_pairs
from axis_lora.measure.probe import draw_trials
from axis_lora.measure.protocol import Benchmark, load_locomo, recalls
from axis_lora.measure.quantization import quantized_cosines
from axis_lora.measure.report import bootstrap_interval
from axis_lora.validation import reciprocal_ranks


def test_recall_is_the_share_of_the_evidence_in_the_top_ten():
    memories = [(str(number), "") for number in range(20)]
    benchmark = Benchmark("", 8, memories, [("", {"0", "9", "10", "19"}), ("", {"15"})])
    assert recalls(-torch.arange(20.0).expand(2, 20), benchmark).tolist() == [0.5, 0]


def test_locomo_is_read_as_the_paper_reads_it(tmp_path):
    turn = {"id": "conv-1/D1:3", "date_raw": "noon", "author": "Ada", "text": "Hello"}
    questions = [{"text": "Who?", "relevant": ["conv-2/D1:3"]}, {"text": "Why?", "relevant": []}]
    write_jsonl(tmp_path / "memories.jsonl", [turn])
    write_jsonl(tmp_path / "queries.jsonl", questions)
    benchmark = load_locomo(tmp_path)
    assert benchmark.memories == [("D1:3", "[noon] Ada: Hello")]
    assert benchmark.questions == [("Who?", {"D1:3"})]


def test_the_interval_of_a_fair_coin_is_the_textbook_one():
    low, high = bootstrap_interval(torch.tensor([0.0, 1.0] * 200))
    assert abs(low - 0.451) < 0.01
    assert abs(high - 0.549) < 0.01


def test_a_tie_does_not_count_as_first():
    scores = torch.tensor([[3.0, 2.0, 1.0], [1.0, 1.0, 0.0]])
    relevant = torch.tensor([[True, True, False], [True, False, False]])
    assert reciprocal_ranks(scores, relevant).tolist() == [1, 0.5]


def test_each_probe_trial_changes_something_that_its_query_names():
    trials = draw_trials([event for events in load_pairs("test").values() for event in events])
    assert {"date", "place", "person", "event"} <= trials.keys()
    for kind, of_kind in trials.items():
        for trial in of_kind:
            assert trial.right.passage != trial.wrong.passage
            assert trial.query.fits_setting(trial.right)
            assert trial.query.fits_setting(trial.wrong) == (kind == "event")


def test_simulated_int8_moves_every_vector_a_little(make_encoder):
    cosines = quantized_cosines(make_encoder(is_trained=True), ["query: we took the early train"])
    assert ((cosines > 0.98) & (cosines < 0.999_999)).all()
