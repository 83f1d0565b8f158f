"""PyTorch's outputs for a few cases, which the app's graphs are checked against."""

import json
from base64 import b64encode

import numpy as np
import torch

from axis_lora.reference import DECIMALS, rounded
from cachegraft.answers import best_span
from cachegraft.batches import Batch, Item, tokenize
from cachegraft.data.examples import Example, Passage
from cachegraft.receiver import Receiver
from cachegraft.sharer import Sharer

_BICYCLE = Passage(
    "New wheels. Bought a second-hand bicycle from Priya's brother for £85. Meant to ride it home, "
    "but the chain snapped, so we took the bus.",
    day="8 January 2022",
    place="Leeds",
)
_CHAT = Passage("I can't come on Friday, my café's oven has died!", "March 2024", speaker="Zoë")
_LIST = Passage(
    "Packed: tent, 2 sleeping-bags, gas (3.5 kg), matches, tarpaulin, mallet, guy-ropes, kettle, "
    "porridge, raisins, chorizo, couscous, paracetamol, antihistamines, binoculars, harmonica, "
    "waterproofs, wellingtons, balaclava, headtorch, penknife, corkscrew, marshmallows, "
    "toothpaste, flip-flops, dominoes, thermos. Left the map with Tomasz. Mileage 128,500."
)
CASES = (
    ("How much did I pay for the bike?", _BICYCLE),
    ("What colour was the bike?", _BICYCLE),
    ("bought a used bike in Leeds", _BICYCLE),
    ("cycled home on my new bike", _BICYCLE),
    ("When did I buy a bicycle?", _BICYCLE),
    ("why can't zoë come on friday", _CHAT),
    ("Who has the map?", _LIST),
)
UNCACHED_CASE = ("Where did we eat?", Passage("Supper at the Blue Heron with Dad.", place="Hull"))


def reference_json(receiver: Receiver, sharer: Sharer) -> str:
    """One case a line, so that the file can be read and compared."""
    examples = [Example(query, passage, 0) for query, passage in (*CASES, UNCACHED_CASE)]
    lines = [
        _line(receiver, sharer, item, is_embedded=at < len(CASES))
        for at, item in enumerate(tokenize(sharer.encoder.tokenizer, examples))
    ]
    return '{"cases":[\n' + ",\n".join(lines) + "\n]}\n"


@torch.no_grad()
def _line(receiver: Receiver, sharer: Sharer, item: Item, *, is_embedded: bool) -> str:
    batch = Batch.of([item], receiver.backbone.device)
    cache = batch.cache(sharer, [is_embedded])
    logits = receiver.read(batch, cache)
    cached = cache[0, :, 0].nonzero()[:, 0]
    bits = np.packbits((cache[0, cached] > 0).cpu().numpy(), axis=1, bitorder="little")
    answer, margin = best_span(item, logits.span[0])
    record = {
        "query": item.example.query,
        "passage": item.example.passage.input,
        "ids": item.ids,
        "types": batch.types[0].tolist(),
        "cached": cached.tolist(),
        "signs": b64encode(bits.tobytes()).decode(),
        "start": rounded(logits.span[0, :, 0]),
        "end": rounded(logits.span[0, :, 1]),
        "support": rounded(logits.support)[0],
        "answer": answer,
        "margin": round(margin, DECIMALS),
    }
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))
