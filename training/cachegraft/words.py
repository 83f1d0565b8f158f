"""Which tokens the app's index keeps signs for. It mirrors src/search/vectors/row.ts."""

import re
import unicodedata
from collections.abc import Sequence

MAX_CACHED_TOKENS = 60
STOP_WORDS = frozenset(
    """a about after again all also am an and any are as at be because been before being between
    both but by can could did didn't do does doesn't doing don't during each ever for from get
    go goes going gone got had has have having he her here hers herself him himself his how i
    i'd i'll i'm i've if in into is isn't it its itself just me more most much my myself no nor
    not of off on once only onto or other our ours ourselves out over own she should so some
    such than that the their theirs them themselves then there these they they'd they're they've
    this those through to too under until up us very was wasn't we we'd we'll we're we've went
    were weren't what when where which while who whom whose why with would you you'd you'll
    you're you've your yours yourself""".split()
)

_WORD = re.compile(
    r"\d{1,3}(?:[.,]\d{1,3}){1,5}(?!\d)"
    r"|[^\W_]+(?:['\u2019](?![sS](?![^\W_]))[^\W_]+)?"
    r"|(?<=[^\W_])(?P<possessive>['\u2019][sS])"
)
_RESPELLINGS = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "\u2019": "'", ",": ""}
    | dict(zip("øłđð\u0131", "olddi", strict=True))
)


def content_tokens(text: str, date_length: int, token_starts: Sequence[int]) -> list[int]:
    """The indices of the tokens that are not the date, punctuation or stop words."""
    kept = {
        offset
        for word in _WORD.finditer(text)
        if word.start() >= date_length and not word["possessive"] and _is_content(word[0])
        for offset in range(*word.span())
    }
    return [at for at, start in enumerate(token_starts) if start in kept][:MAX_CACHED_TOKENS]


def _is_content(word: str) -> bool:
    letters = unicodedata.normalize("NFKD", word).lower()
    folded = re.sub(r"[\u0300-\u036f]", "", letters).translate(_RESPELLINGS)
    return folded not in STOP_WORDS and re.fullmatch(r"[a-z0-9'.]+", folded) is not None
