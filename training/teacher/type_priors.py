"""Write each word's prior for each type of name, judged by its vectors and by gazetteers.

The teacher's labels show this for the words of the labelled posts. A small network carries it over
to the many more words that have vectors.
"""

import argparse
import gzip
import re
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from corpora import TYPES
from sources import read
from vectors import Vectors

FOLDS = 5
PASSES = 5
BATCH_WORDS = 256
HIDDEN = 256
RATE = 2e-3
ENOUGH_USES = 9  # from which a word's uses add no more to its weight
TOP_LEVEL = 15
TOKEN = re.compile(r"https?:\S+|@\w+|\w+")
ALONE, FIRST, LAST, MIDDLE = PLACES = range(4)


def count_uses(data: Path, labels: Path, numbers: dict[str, int]) -> Tensor:
    """Count each word's uses outside names, and then in each type of name."""
    with gzip.open(labels, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    # The streams are kept for the judge, which must meet names that nothing has learned.
    rows = [row for row in rows if not row[0].startswith("streams/")]
    files = {path: read(data, path) for path in {row[0] for row in rows}}
    uses = np.zeros((len(numbers), 1 + len(TYPES)), np.float32)
    for path, number, spans in rows:
        cells = [span.split(":") for span in spans.split()]
        for token in TOKEN.finditer(files[path][int(number) - 1].text):
            if (word := numbers.get(token[0].lower())) is None:
                continue
            outside = 1.0
            for start, end, kind, percent in cells:
                if int(start) <= token.start() < int(end):
                    uses[word, 1 + TYPES.index(kind)] += int(percent) / 100
                    outside -= int(percent) / 100
            uses[word, 0] += max(0, outside)
    return torch.from_numpy(uses)


def count_listings(data: Path, numbers: dict[str, int]) -> Tensor:
    """Count the names of each gazetteer that hold each word, by its place in them."""
    folders = sorted((data / "lexical/gazetteers").iterdir())
    counts = np.zeros((len(numbers), len(folders), len(PLACES)), np.float32)
    for kind, folder in enumerate(folders):
        for file in folder.iterdir():
            with gzip.open(file, "rt", encoding="utf-8") as lines:
                for line in lines:
                    words = line.split("\t")[0].lower().split()
                    middle = [MIDDLE] * (len(words) - 2)
                    places = [FIRST, *middle, LAST] if len(words) > 1 else [ALONE]
                    for word, place in zip(words, places, strict=False):
                        if word in numbers:
                            counts[numbers[word], kind, place] += 1
    return torch.from_numpy(counts).flatten(1)


class Vocabulary:
    def __init__(self, data: Path, vector_folders: list[Path]) -> None:
        self.vectors = [Vectors(folder) for folder in vector_folders]
        self.words = sorted({word for vectors in self.vectors for word in vectors.rows})
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.listings = count_listings(data, self.numbers).log1p()

    def describe(self, batch: Tensor) -> Tensor:
        words = [self.words[number] for number in batch.tolist()]
        return torch.cat([self.listings[batch], *(v.describe(words) for v in self.vectors)], 1)


def fit(inputs: Tensor, uses: Tensor) -> nn.Module:
    totals = uses.sum(1, keepdim=True)
    targets = uses / totals * totals.clamp(max=ENOUGH_USES).sqrt()
    network = nn.Sequential(
        nn.Dropout(0.25),
        nn.Linear(inputs.shape[1], HIDDEN),
        nn.GELU(),
        nn.Dropout(0.2),
        nn.Linear(HIDDEN, uses.shape[1]),
    )
    batches = [b for _ in range(PASSES) for b in torch.randperm(len(inputs)).split(BATCH_WORDS)]
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=len(batches))
    for batch in batches:
        optimizer.zero_grad()
        (-(network(inputs[batch]).log_softmax(1) * targets[batch]).sum(1).mean()).backward()
        optimizer.step()
        schedule.step()
    return network.eval()


def predict(vocabulary: Vocabulary, uses: Tensor) -> Tensor:
    """Return each word's shares, by a network that has not seen the word's uses.

    Otherwise the tagger would learn to trust them more than it can for a new word.
    """
    folds = torch.tensor([zlib.crc32(word.encode()) % FOLDS for word in vocabulary.words])
    shares = torch.zeros_like(uses)
    for fold in range(FOLDS):
        known = ((folds != fold) & (uses.sum(1) > 0)).nonzero()[:, 0]
        network = fit(vocabulary.describe(known), uses[known])
        with torch.no_grad():
            for batch in (folds == fold).nonzero()[:, 0].split(32 * BATCH_WORDS):
                shares[batch] = network(vocabulary.describe(batch)).softmax(1)
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("--labels", type=Path, required=True, help="a labels.tsv.gz")
    parser.add_argument("vectors", type=Path, nargs="+", help="vocab folders of spaCy's models")
    args = parser.parse_args()

    torch.manual_seed(1)
    vocabulary = Vocabulary(args.data, args.vectors)
    shares = predict(vocabulary, count_uses(args.data, args.labels, vocabulary.numbers))
    levels = (TOP_LEVEL * shares[:, 1:].sqrt()).round().int().tolist()
    for word, row in zip(vocabulary.words, levels, strict=True):
        print(word, "".join(f"{level:x}" for level in row), sep="\t")


if __name__ == "__main__":
    main()
