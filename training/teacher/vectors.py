"""Describe words by the vectors of one of spaCy's models."""

import re
from pathlib import Path

import torch
from spacy.vocab import Vocab
from torch import Tensor, nn

PLAIN_WORD = re.compile("[A-Za-z][A-Za-z0-9]+")
LOWER, CAPITALISED, UPPER = range(3)
ABSENT = -1  # as a row, the last one, which is zeros
LENGTH = 8  # of each vector, which gives its numbers about the size of the other inputs
RAREST = 13.5  # the logarithm of a rank beyond any


class Vectors:
    def __init__(self, folder: Path) -> None:
        vocab = Vocab().from_disk(folder)
        table = torch.from_numpy(vocab.vectors.data)
        self.table = nn.functional.pad(
            LENGTH * nn.functional.normalize(table - table.mean(0)), (0, 0, 0, 1)
        )
        # A word's row in each case. Rows go from the commonest spelling down.
        self.rows: dict[str, list[int]] = {}
        for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: -item[1]):
            if PLAIN_WORD.fullmatch(spelling := vocab.strings[key]):
                case = LOWER if spelling.islower() else UPPER if spelling.isupper() else CAPITALISED
                self.rows.setdefault(spelling.lower(), [ABSENT] * 3)[case] = row

    def describe(self, words: list[str]) -> Tensor:
        """Return each word's vectors without and with capitals, and how common each case is."""
        rows = torch.tensor([self.rows.get(word, [ABSENT] * 3) for word in words])
        present = rows != ABSENT
        with_capitals = rows[:, CAPITALISED].where(present[:, CAPITALISED], rows[:, UPPER])
        commonness = present * (RAREST - (rows + 2).log()) / 2
        return torch.cat(
            [self.table[rows[:, LOWER]], self.table[with_capitals], commonness, present], 1
        )
