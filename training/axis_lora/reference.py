"""The float32 outputs that the app's quantised graphs are tested against."""

import json
from collections.abc import Sequence

import torch
from torch import Tensor

from axis_lora.encoder import Encoder
from axis_lora.sparsemax import sparsemax

DECIMALS = 5

TEXTS = (
    "query: the seaside with my parents last summer",
    "query: what did I do in March 2019?",
    "query: that afternoon in Lisbon",
    "query: who was Priya arguing with",
    "query: burnt the birthday cake",
    "query: crème brûlée with Zoë in São Paulo",
    "query: 🎂",
    "query: 東京の桜",
    "passage: [8 January 2022, Leeds] The boiler gave up at dawn, so we ate porridge in our coats.",
    "passage: [14 July 2023] Rafi: just landed!! 🛬 bag is apparently still in Oslo 😭",
    "passage: [2 April 2018, Kyoto] Walked the canal under the blossom. 桜がきれいでした。",
    "passage: [30 September 2015, Montréal] Café with Renée and Björn; a naïve plan, déjà vu.",
    "passage: Slept badly.",
    "passage: [March 1998] Receipt: 2 x AA batteries £3.49, stamps (12) £7.80, ref. #A-1042/B.",
    "passage: [21 June 2020, Whitby] Mum and Dad came up for the day. We queued for chips, lost"
    " half of them to a gull, and climbed the steps to the abbey with a rest at every bench. Dad"
    " paddled with his trousers rolled and said that it was warmer than it looked. It was not.",
    "passage: [3 November 2011, Aberdeen] The removal van was due at eight and came at noon, by"
    " which time we had unpacked the kettle twice. The wardrobe would not turn the corner of the"
    " stairs, so Amara took its doors off on the landing while the neighbours gave advice. I"
    " found my old school reports behind the radiator and lost an hour to them. It rained all the"
    " way north. At the new flat the key stuck, the meter was empty, and someone had left a"
    " spider plant in the bath with a note asking us to be kind to it. We ate noodles on the"
    " floor by the light of a bicycle lamp, and argued about which box held the sheets. Later I"
    " stood at the window and watched the supply boats going out past the harbour light, one"
    " after another, and thought that I might be happy here, or at any rate cold in a new way."
    " Tomorrow: ring the bank, register with a doctor, buy bulbs, and find out where the bins go.",
)


@torch.no_grad()
def reference_json(encoder: Encoder, texts: Sequence[str] = TEXTS) -> str:
    """One text a line, so that the file can be read and compared."""
    lines = []
    for text, ids in zip(texts, encoder.tokenize(texts), strict=True):
        vectors = encoder.encode_ids([ids])[0]
        gate = sparsemax(encoder.network.adapter.gate(vectors[0]))
        record = {
            "text": text,
            "ids": list(ids),
            "vectors": [rounded(vector) for vector in vectors],
            "gate": rounded(gate),
        }
        lines.append(json.dumps(record, ensure_ascii=False, separators=(",", ":")))
    return '{"texts":[\n' + ",\n".join(lines) + "\n]}\n"


def rounded(values: Tensor) -> list[float]:
    return [round(value, DECIMALS) for value in values.tolist()]
