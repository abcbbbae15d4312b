"""Choose the unlabelled posts that are worth the teacher's time."""

import gzip
import html
import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from corpora import held_out
from words import fingerprint, split

MATCH = "streams/epl-chelsea-arsenal-2015.jsonl.gz"
NEWS = "streams/snow-news-2014.jsonl.gz"
TWEETEVAL = "unlabelled/tweeteval.txt.gz"
CRISISLEX = "unlabelled/crisislex.txt.gz"

MATCH_POSTS, NEWS_POSTS = 3000, 3000
STRETCHES = 4  # of each stream, evenly spaced
NEAR_COPY_CHARACTERS = 50
MIN_WORD_COUNT = 4  # in tweeteval, for a word to count as English
MIN_ENGLISH_SHARE = 0.75
USES_OF_A_NAME = 3  # after which it is no reason to take a post
JAPANESE_NOUN = re.compile("[ァ-ヺー]{3,}|[一-鿿]{2,}")
NAMELESS_SHARE = 0.08  # kept of the posts whose capitals suggest no new name
CHATTER_SHARE = 0.3  # likewise, in a language whose corpora have little chatter


class Line(NamedTuple):
    path: str
    number: int
    text: str


def read(data: Path, path: str) -> list[Line]:
    with gzip.open(data / path, "rt", encoding="utf-8", newline="\n") as lines:
        texts = [json.loads(line)["text"] if ".jsonl" in path else line[:-1] for line in lines]
    return [Line(path, number, html.unescape(text)) for number, text in enumerate(texts, 1)]


def plain_words(text: str) -> list[str]:
    return [word.form for word in split(text) if word.kind == "plain" and word.form.isalpha()]


def likely_names(text: str) -> set[str]:
    """Return the capitalised words that follow one in lower case, and nouns of Japanese."""
    pairs = pairwise(plain_words(text))
    capitalised = {b.lower() for a, b in pairs if a.islower() and b[0].isupper() and len(b) > 1}
    return capitalised | set(JAPANESE_NOUN.findall(text))


class Sieve:
    """Passes English posts that are neither held out nor near-copies of one already passed."""

    def __init__(self, data: Path, english: Iterable[Line]) -> None:
        self.seen = {key[:NEAR_COPY_CHARACTERS] for key in held_out(data)}
        counts = Counter(word.lower() for line in english for word in plain_words(line.text))
        self.vocabulary = {word for word, count in counts.items() if count >= MIN_WORD_COUNT}

    def is_english(self, text: str) -> bool:
        words = plain_words(text)
        # Names are in no vocabulary, so judge by the lower-case words where there are some.
        words = [word for word in words if word.islower()] or words
        known = sum(word.lower() in self.vocabulary for word in words)
        return known >= MIN_ENGLISH_SHARE * len(words)

    def sift(self, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            key = fingerprint(line.text)[:NEAR_COPY_CHARACTERS]
            if key not in self.seen and self.is_english(line.text):
                self.seen.add(key)
                yield line


def stretches(lines: list[Line], total: int) -> Iterator[Line]:
    gap = len(lines) // STRETCHES
    for i in range(STRETCHES):
        yield from lines[i * gap : i * gap + min(gap, total // STRETCHES)]


def favouring_names(lines: list[Line], nameless: float = NAMELESS_SHARE) -> Iterator[Line]:
    rng = random.Random(1)
    uses: Counter[str] = Counter()
    for line in lines:
        names = likely_names(line.text)
        if any(uses[name] < USES_OF_A_NAME for name in names) or rng.random() < nameless:
            uses.update(names)
            yield line


def chosen(data: Path) -> Iterator[Line]:
    """Yield posts by priority: the streams, posts with new names, then the rest of tweeteval."""
    tweeteval = read(data, TWEETEVAL)
    sieve = Sieve(data, tweeteval)
    yield from stretches(list(sieve.sift(read(data, MATCH))), MATCH_POSTS)
    yield from stretches(list(sieve.sift(read(data, NEWS))), NEWS_POSTS)
    everyday = sieve.sift(favouring_names(tweeteval))
    for line in sieve.sift(favouring_names(read(data, CRISISLEX))):
        yield from islice(everyday, 3)
        yield line
    yield from sieve.sift(tweeteval)


def in_languages(data: Path, tags: list[str]) -> Iterator[Line]:
    """Yield a post of each language in turn: first those with new names, and then the rest."""
    seen = {key[:NEAR_COPY_CHARACTERS] for key in held_out(data)}

    def by_priority(tag: str) -> Iterator[Line]:
        lines = read(data, f"unlabelled/{tag}.txt.gz")
        for line in chain(favouring_names(lines, CHATTER_SHARE), lines):
            if (key := fingerprint(line.text)[:NEAR_COPY_CHARACTERS]) not in seen:
                seen.add(key)
                yield line

    return filter(None, chain.from_iterable(zip_longest(*map(by_priority, tags))))
