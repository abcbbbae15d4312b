"""Write what Sudachi's dictionary and chiVe's vectors know of Japanese, for Go to learn.

`words` has the form that word_lists.py writes, with a part of speech as the second path.
A name counts as capitalised, and has its gazetteer in a last column.
`boundaries` has a file, a line number, and the length of each of that text's words.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import torch
from spacy.vocab import Vocab
from sudachipy import Dictionary, SplitMode

from clusters import cluster_paths
from sources import read
from word_lists import centibels
from words import JAPANESE

TEXTS = (
    "unlabelled/ja.txt.gz",
    "ner-ja/stockmark-wikipedia/train.jsonl.gz",
    "ner-ja/gsd/train.jsonl.gz",
)
WORDS = 90_000
LONGEST = 12  # characters

# Parts of speech as a tree. The first that fits has a word.
PATHS = {
    "名詞,固有名詞,人名,姓": "00000",
    "名詞,固有名詞,人名,名": "00001",
    "名詞,固有名詞,人名": "0001",
    "名詞,固有名詞,地名,国": "00100",
    "名詞,固有名詞,地名": "00101",
    "名詞,固有名詞": "0011",
    "名詞,普通名詞,一般": "0100",
    "名詞,普通名詞,サ変": "01010",
    "名詞,普通名詞,形状詞": "01011",
    "名詞,普通名詞,副詞": "01100",
    "名詞,普通名詞,助数詞": "01101",
    "名詞": "01110",
    "接頭辞": "011110",
    "接尾辞": "011111",
    "動詞": "1000",
    "形": "1001",
    "助詞": "1100",
    "助動詞": "1101",
    "": "1110",
}
LISTS = {"000": "person", "0010": "location", "00": "title"}

sudachi = Dictionary(dict="core").create()


def words(data: Path, vocab: Path) -> Iterator[tuple[str, int, str, str, int, str]]:
    """Yield the common words, those of the texts, and every name that has a vector."""
    chive = Vocab().from_disk(vocab)
    paths = cluster_paths(torch.from_numpy(chive.vectors.data))
    clusters = {chive.strings[key]: paths[row] for key, row in chive.vectors.key2row.items()}
    frequencies = centibels("ja")
    texts = (line.text for path in TEXTS for line in read(data, path))
    common = {m.surface() for text in texts for m in sudachi.tokenize(text, SplitMode.A)}
    common.update(list(frequencies)[:WORDS])
    for word in sorted(common.union(clusters)):
        if len(word) > LONGEST or not re.fullmatch(f"[{JAPANESE}]+", word):
            continue
        whole, *rest = sudachi.tokenize(word, SplitMode.C)
        kind = ",".join(whole.part_of_speech())
        path = next(path for start, path in PATHS.items() if kind.startswith(start))
        path = "" if rest or whole.is_oov() else path
        gazetteer = next((name for start, name in LISTS.items() if path.startswith(start)), "")
        usual = "" if rest else whole.normalized_form()
        cluster = clusters.get(word) or clusters.get(usual, "")
        if (word in common or gazetteer) and (cluster or path):
            as_name = 100 if gazetteer else 0 if path else -1
            yield word, frequencies.get(word, 0), cluster, path, as_name, gazetteer


def boundaries(data: Path) -> Iterator[tuple[str, int, str]]:
    for path in TEXTS:
        for line in read(data, path):
            found = sudachi.tokenize(line.text, SplitMode.A)
            yield path, line.number, " ".join(str(m.end() - m.begin()) for m in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("--vocab", type=Path, help="folder of that name in ja_ginza, for words")
    parser.add_argument("what", choices=("words", "boundaries"))
    args = parser.parse_args()

    for row in words(args.data, args.vocab) if args.what == "words" else boundaries(args.data):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
