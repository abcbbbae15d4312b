"""Write what outside dictionaries and vectors know of a language's words, for its lexicon.

A line is a word or a name, its frequency in centibels below one, and its two cluster paths.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch
import wordfreq
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer
from torch import Tensor

from clusters import cluster_paths
from recipes import RECIPES
from sources import plain_words, read

WORDS = 80_000
LEAST_USES = 3  # in the posts, of a word that is not among those
OTHER_WORDS = 4000  # of each language that has no tagger
OTHERS = "ca cs da fi fil hu id is it lt lv ms nb nl pl ro sh sk sl sv tr vi".split()  # noqa: SIM905


def centibels(tag: str) -> dict[str, int]:
    """Return wordfreq's words from the commonest down."""
    bands = wordfreq.get_frequency_list(tag)
    return {word: band for band, words in enumerate(bands) for word in words if word.isalpha()}


def subword_vectors(words: list[str], spellings: Counter[str]) -> Tensor:
    """Average the teacher's embeddings of each word's subwords, in the case that it mostly has."""
    base = RECIPES["multilingual"].base
    tokenizer = Tokenizer.from_pretrained(base)
    with safe_open(hf_hub_download(base, "model.safetensors"), "pt") as weights:
        table = weights.get_tensor("roberta.embeddings.word_embeddings.weight")

    def subwords(word: str) -> Tensor:
        cases = (word, word.capitalize())
        ids = {case: tokenizer.encode(case, add_special_tokens=False).ids for case in cases}
        return torch.tensor(ids[max(cases, key=lambda case: (spellings[case], -len(ids[case])))])

    return torch.stack([table[subwords(word)].mean(0) for word in words])


def spaced(data: Path, tag: str) -> Iterator[tuple[str, int, str, str]]:
    lines = read(data, f"unlabelled/{tag}.txt.gz")
    spellings = Counter(word for line in lines for word in plain_words(line.text))
    frequencies = centibels(tag)
    posted = {word.lower() for word, uses in spellings.items() if uses >= LEAST_USES}
    words = sorted(posted.union(list(frequencies)[:WORDS]))
    for word, path in zip(words, cluster_paths(subword_vectors(words, spellings)), strict=True):
        yield word, frequencies.get(word, 0), path, ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("tag", help="a language that is written with spaces, or 'others'")
    args = parser.parse_args()

    if args.tag == "others":
        for tag in ("en", *OTHERS):
            for word, frequency in list(centibels(tag).items())[:OTHER_WORDS]:
                print(word, frequency, tag, sep="\t")
        return
    for row in spaced(args.data, args.tag):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
