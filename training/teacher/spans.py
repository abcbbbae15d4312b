"""Turn the tag probabilities of words into probabilities of whole spans."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpora import MISC, TYPES
from words import Word

type Floats = NDArray[np.float64]


class Span(NamedTuple):
    start: int
    end: int
    type: str
    probability: float


def likely_spans(words: list[Word], tags: Floats, floor: float) -> list[Span]:
    """Return every span of at least the floor's probability. Those of 0.5 or less may overlap.

    A span's probability is its share of all well-formed BIO sequences, whatever its type.
    """
    tags = tags.copy()
    tags[[not word.can_be_name for word in words], 1:] = 0
    by_type = tags[:, 1:].reshape(len(words), 2, len(TYPES))
    apart = [word.apart for word in words]
    by_type[apart, 0] += by_type[apart, 1]
    by_type[apart, 1] = 0
    outside, (begin, inside) = tags[:, 0], by_type.sum(2).T

    # The weight of all taggings of words[i:] that do not, and that may, start with an I tag.
    fresh, continued = np.ones(len(words) + 1), np.ones(len(words) + 1)
    for i in reversed(range(len(words))):
        fresh[i] = outside[i] * fresh[i + 1] + begin[i] * continued[i + 1]
        continued[i] = fresh[i] + inside[i] * continued[i + 1]

    spans = []
    # The weight of all taggings of words[:first] that end outside a span, and in one.
    ends_outside, ends_inside = 1 / fresh[0], 0.0
    for first, word in enumerate(words):
        before = ends_outside + ends_inside
        weight = before * begin[first]
        for last in range(first, len(words)):
            if last > first:
                weight *= inside[last]
            if weight * continued[last + 1] < floor:
                break
            if (probability := weight * fresh[last + 1]) >= floor:
                kind = likeliest_type(by_type[first : last + 1].sum((0, 1)))
                spans.append(Span(word.start, words[last].end, kind, float(probability)))
        ends_outside = before * outside[first]
        ends_inside = before * begin[first] + ends_inside * inside[first]
    return spans


def likeliest_type(masses: Floats) -> str:
    """Let product, work and other compete as one, since most corpora do not tell them apart."""
    mass: dict[str, float] = dict(zip(TYPES, masses, strict=True))
    misc = sum(mass[kind] for kind in MISC)
    return max(TYPES, key=lambda kind: (misc if kind in MISC else mass[kind], mass[kind]))


def without_overlaps(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: -span.probability):
        if all(span.end <= other.start or other.end <= span.start for other in kept):
            kept.append(span)
    return sorted(kept)
