"""Write what word counts and vectors know of a language's words, for its lexicon.

A line is a word, its frequency in centibels below one, the cluster paths of its commonest and of
its capitalised spelling, and the percentage of its uses that have a capital.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
import wordfreq
from spacy.vocab import Vocab

from clusters import cluster_paths

PLAIN_WORDS = 120_000  # of wordfreq's; a rarer word is kept only if it may be a name
OTHER_WORDS = 4000  # of each language that has no tagger
OTHERS = "ca cs da fi fil hu id is it lt lv ms nb nl pl ro sh sk sl sv tr vi"
PLATEAU = 50  # ranks, before a word's frequency falls as one over its rank


def centibels(tag: str) -> dict[str, int]:
    """Return wordfreq's words from the commonest down."""
    bands = wordfreq.get_frequency_list(tag)
    return {word: band for band, words in enumerate(bands) for word in words if word.isalpha()}


def spaced(tag: str, folder: Path) -> Iterator[tuple[str, int, str, str, int]]:
    vocab = Vocab().from_disk(folder)
    paths = cluster_paths(torch.from_numpy(vocab.vectors.data))
    spellings = defaultdict(list)
    # The keys go from the commonest spelling down.
    for rank, (key, row) in enumerate(vocab.vectors.key2row.items()):
        if (spelling := vocab.strings[key]).isalpha():
            use = (not spelling.islower(), 1 / (rank + PLATEAU), paths[row])
            spellings[spelling.casefold()].append(use)
    frequencies = centibels(tag)
    common = set(list(frequencies)[:PLAIN_WORDS])
    for word in sorted(common.union(spellings)):
        uses = spellings[word]
        capitalised = [(weight, path) for capital, weight, path in uses if capital]
        if not uses:
            yield word, frequencies[word], "", "", -1
            continue
        share = sum(weight for weight, _ in capitalised) / sum(weight for _, weight, _ in uses)
        if word in common or share > 0.5:
            as_name = capitalised[0][1] if capitalised else ""
            yield word, frequencies.get(word, 0), uses[0][2], as_name, round(100 * share)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tag", help="a language that is written with spaces, or 'others'")
    parser.add_argument("--vocab", type=Path, help="folder of that name in spaCy's model of it")
    args = parser.parse_args()

    if args.tag == "others":
        for tag in ("en", *OTHERS.split()):
            for word, frequency in list(centibels(tag).items())[:OTHER_WORDS]:
                print(word, frequency, tag, sep="\t")
        return
    for row in spaced(args.tag, args.vocab):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
