"""Read the labelled corpora, and say which tags each of them allows for a word."""

import gzip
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
    **dict.fromkeys(("MISC", "OTH"), MISC),
    **dict.fromkeys(("PERSON", "Person", "PESSOA", "人名"), ("person",)),
    **dict.fromkeys(("LOCATION", "Location", "LOCAL", "GPE", "FAC"), ("location",)),
    **dict.fromkeys(("地名", "施設名"), ("location",)),
    **dict.fromkeys(("Organization", "ORGANIZACAO"), ("organization",)),
    **dict.fromkeys(("法人名", "政治的組織名", "その他の組織名"), ("organization",)),
    **dict.fromkeys(("Product", "製品名"), ("product", "work")),
    **dict.fromkeys(("Event", "EVENT", "イベント名"), ("other",)),
    "PRODUCT": ("product",),
    "WORK_OF_ART": ("work",),
}

HELD_OUT = (
    *(f"ner/{name}/test.conll" for name in ("wnut16", "wnut17", "btc", "tweebank")),
    *(f"ner/{name}/dev.conll" for name in ("wnut17", "btc")),
    *(
        f"{corpus}/{split}.conll.gz"
        for corpus in ("ner/tweetner7", "ner-es/xlime", "ner-de/xlime", "ner-pt/uner-bosque")
        for split in ("dev", "test")
    ),
)
HELD_OUT_TOPICAL = ("twics-3k", "twics-covid-dev")


@dataclass(frozen=True)
class Corpus:
    path: str
    unlabelled_types: tuple[str, ...] = ()
    share: float = 1  # of its posts, in each pass


@dataclass
class Post:
    text: str
    spans: list[tuple[int, int, str]]
    corpus: Corpus

    @property
    def has_name(self) -> bool:
        return any(self.text[start] != "@" for start, _, _ in self.spans)

    def allowed_tags(self, word: Word) -> set[str]:
        for start, end, name in self.spans:
            if word.start < end and start < word.end and self.text[start] != "@":
                position = "B" if word.start <= start else "I"
                return {f"{position}-{kind}" for kind in SOURCE_TYPES[name]}
        unlabelled = self.corpus.unlabelled_types
        return {"O", *(f"{position}-{kind}" for position in "BI" for kind in unlabelled)}


def unescape(text: str) -> str:
    """Undo HTML escapes, which some corpora applied more than once."""
    plain = html.unescape(text)
    return text if plain == text else unescape(plain)


def read_corpus(data: Path, corpus: Corpus) -> list[Post]:
    """Return the corpus's posts, without dates and other spans that are no names."""
    raw = (data / corpus.path).read_bytes()
    content = (gzip.decompress(raw) if corpus.path.endswith(".gz") else raw).decode().strip()
    if ".jsonl" in corpus.path:
        posts = [parse_json(line, corpus) for line in content.split("\n")]
    else:
        posts = [parse_conll(block, corpus) for block in content.split("\n\n")]
    for post in posts:
        post.spans = [span for span in post.spans if span[2] in SOURCE_TYPES]
    return posts


def parse_json(line: str, corpus: Corpus) -> Post:
    row = json.loads(line)
    return Post(row["text"], [(e["start"], e["end"], e["type"]) for e in row["entities"]], corpus)


def parse_conll(block: str, corpus: Corpus) -> Post:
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
    return Post(text, [(start, *rest) for start, rest in ends.items()], corpus)


def held_out(data: Path) -> set[str]:
    """Return the fingerprints of every development and test post."""
    texts = [post.text for path in HELD_OUT for post in read_corpus(data, Corpus(path))]
    for name in HELD_OUT_TOPICAL:
        with (data / "topical" / f"{name}.jsonl").open(encoding="utf-8") as lines:
            texts += [unescape(json.loads(line)["text"]) for line in lines]
    return set(map(fingerprint, texts))


def training_posts(data: Path, corpora: tuple[Corpus, ...]) -> list[list[Post]]:
    """Return each distinct training post as the list of its labellings."""
    excluded = held_out(data) | {""}
    labellings = defaultdict(list)
    for corpus in corpora:
        for post in read_corpus(data, corpus):
            if (key := fingerprint(post.text)) not in excluded:
                labellings[key].append(post)
    return list(labellings.values())
