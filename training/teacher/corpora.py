"""Read the labelled corpora, and say which tags each of them allows for a word."""

import html
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from words import Word, fingerprint

TYPES = ("person", "location", "organization", "product", "work", "other")
MISC = ("product", "work", "other")
TAGS = ("O", *(f"{position}-{kind}" for position in "BI" for kind in TYPES))

SOURCE_TYPES = {
    **dict.fromkeys(("PER", "person"), ("person",)),
    **dict.fromkeys(("LOC", "location", "geo-loc", "facility"), ("location",)),
    **dict.fromkeys(("ORG", "corporation", "group", "company", "sportsteam"), ("organization",)),
    **dict.fromkeys(("creative-work", "movie", "tvshow"), ("work",)),
    "musicartist": ("person", "organization"),
    "product": ("product",),
    "other": ("other",),
    "MISC": MISC,
}

# Each training file, with the types that it never labels.
TRAINING: dict[str, tuple[str, ...]] = {
    "wnut17/train": ("other",),
    "wnut16/train": (),
    "wnut16/dev": (),
    "wnut16/dev2015": (),
    "btc/train": MISC,
    "twitter2017/train": (),
    "twitter2017/dev": (),
    "twitter2017/test": (),
}
HELD_OUT = ("wnut16/test", "wnut17/test", "btc/test", "tweebank/test", "wnut17/dev", "btc/dev")
HELD_OUT_TOPICAL = ("twics-3k", "twics-covid-dev")


@dataclass
class Post:
    text: str
    spans: list[tuple[int, int, str]]
    unlabelled_types: tuple[str, ...]

    @property
    def has_name(self) -> bool:
        return any(self.text[start] != "@" for start, _, _ in self.spans)

    def allowed_tags(self, word: Word) -> set[str]:
        for start, end, name in self.spans:
            if word.start < end and start < word.end and self.text[start] != "@":
                position = "B" if word.start <= start else "I"
                return {f"{position}-{kind}" for kind in SOURCE_TYPES[name]}
        return {"O", *(f"{position}-{kind}" for position in "BI" for kind in self.unlabelled_types)}


def unescape(text: str) -> str:
    """Undo HTML escapes, which some corpora applied more than once."""
    plain = html.unescape(text)
    return text if plain == text else unescape(plain)


def read_conll(data: Path, name: str) -> list[Post]:
    blocks = (data / "ner" / f"{name}.conll").read_text(encoding="utf-8").strip().split("\n\n")
    return [parse_post(block, TRAINING.get(name, ())) for block in blocks]


def parse_post(block: str, unlabelled_types: tuple[str, ...]) -> Post:
    """Join tokens with spaces, except that a lone '@' or '#' rejoins the word after it."""
    text = previous = ""
    ends: dict[int, tuple[int, str]] = {}
    for line in block.split("\n"):
        token, tag = line.split("\t")
        token = unescape(token).strip() or "_"
        rejoins = previous in ("@", "#") and (token[0].isalnum() or token[0] == "_")
        if text and not rejoins:
            text += " "
        start = len(text) - rejoins
        text += token
        if tag != "O":
            ends[max(ends) if tag[0] == "I" and ends else start] = (len(text), tag[2:])
        previous = token
    return Post(text, [(start, *rest) for start, rest in ends.items()], unlabelled_types)


def held_out(data: Path) -> set[str]:
    """Return the fingerprints of every development and test post."""
    texts = [post.text for name in HELD_OUT for post in read_conll(data, name)]
    for name in HELD_OUT_TOPICAL:
        with (data / "topical" / f"{name}.jsonl").open(encoding="utf-8") as lines:
            texts += [unescape(json.loads(line)["text"]) for line in lines]
    return set(map(fingerprint, texts))


def training_posts(data: Path) -> list[list[Post]]:
    """Return each distinct training post as the list of its labellings."""
    excluded = held_out(data) | {""}
    labellings = defaultdict(list)
    for name in TRAINING:
        for post in read_conll(data, name):
            if (key := fingerprint(post.text)) not in excluded:
                labellings[key].append(post)
    return list(labellings.values())
