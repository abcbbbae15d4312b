"""Split a post into words, so that tokenised corpora and raw posts look alike to the model."""

import re
from typing import NamedTuple

JAPANESE = r"\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uff66-\uff9f"
LETTER = rf"[^\W{JAPANESE}]"
WORD = re.compile(
    rf"""
      (?P<link>https?://\S*|www\.\S+|pic\.twitter\.com/\S+)
    | (?P<handle>@{LETTER}+)
    | (?P<hashtag>\#\w+)
    | (?P<unspaced>[{JAPANESE}]+)
    | (?:[a-z]\.){{2,}}(?!\w)   # U.S.
    | (?:[cdjlmnst]|\w*qu)['’](?!s\b)   # the l' of l'Europe
    | ['’]s\b
    | {LETTER}+(?:['’](?!s\b){LETTER}+)*  # O'Neil and don't, but not the 's of a possessive
    | (?P<symbol>[^\w\s\ufe0f\u200d])(?P=symbol)*
    """,
    re.VERBOSE | re.IGNORECASE,
)
HANDLE = "@@"  # what the model reads for any
PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Word(NamedTuple):
    start: int
    end: int
    kind: str  # link, handle, hashtag, unspaced, symbol or plain
    form: str  # what the model reads
    apart: bool = False  # no name runs into it, for a reason that the model cannot see

    @property
    def can_be_name(self) -> bool:
        return self.kind not in ("link", "handle")


def split(text: str) -> list[Word]:
    words: list[Word] = []
    for match in WORD.finditer(text):
        kind = match.lastgroup or "plain"
        form = match[0].translate(PLAIN_QUOTES)
        short = {"link": "http", "handle": HANDLE, "hashtag": form[1:], "symbol": form[:3]}
        before = words[-1] if words else Word(0, 0, "plain", "")
        gap, kinds = text[before.end : match.start()], (before.kind, kind)
        apart = "hashtag" in kinds or bool(gap and "unspaced" in kinds)
        words.append(Word(match.start(), match.end(), kind, short.get(kind, form), apart))
    return words


def fingerprint(text: str) -> str:
    """Return what copies of a post share, whatever their links, handles, case and spacing."""
    forms = (word.form.lower() for word in split(text) if word.can_be_name)
    return "".join(filter(str.isalnum, "".join(form for form in forms if form != "rt")))
