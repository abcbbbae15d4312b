"""Turn posts into batches of subword ids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from words import HANDLE, Word, split

START, PAD, END, UNKNOWN = 0, 1, 2, 3
MAX_SUBWORDS = 512
MAX_SUBWORDS_PER_WORD = 8
NOUN_AND_PARTICLE = re.compile("(.*[^ぁ-ん])([のはがをにでともへや]+)")


@dataclass
class Encoded:
    words: list[Word]
    ids: list[int]
    heads: list[int]  # for each word, the index in ids at which its tag is read


class Encoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.known: dict[str, list[int]] = {}

    def pieces(self, form: str) -> list[tuple[int, int, int]]:
        """Return the id, start and end of each subword, but for a bare space."""
        encoded = self.tokenizer.encode(" " + form, add_special_tokens=False)
        found = zip(encoded.ids, encoded.tokens, encoded.offsets, strict=True)
        return [(id_, max(a - 1, 0), b - 1) for id_, token, (a, b) in found if token != "▁"]

    def subwords(self, form: str) -> list[int]:
        if form not in self.known:
            ids = [id_ for id_, _, _ in self.pieces(form)]
            self.known[form] = ids[:MAX_SUBWORDS_PER_WORD] or [UNKNOWN]
        return self.known[form]

    def words(self, text: str) -> Iterator[tuple[Word, list[int]]]:
        """Yield each word and its subwords. In text without spaces, each subword is a word."""
        for word in split(text):
            if word.kind != "unspaced":
                # An emoji is several byte tokens, of which the first says enough.
                yield word, self.subwords(word.form)[: 1 if word.kind == "symbol" else None]
                continue
            for id_, start, end in self.pieces(word.form):
                glued = NOUN_AND_PARTICLE.fullmatch(word.form, start, end)
                for a, b in (glued.span(1), glued.span(2)) if glued else ((start, end),):
                    apart = word.apart and a == 0
                    part = Word(word.start + a, word.start + b, word.kind, word.form[a:b], apart)
                    yield part, self.subwords(part.form) if glued else [id_]

    def encode(self, text: str) -> Encoded:
        """Encode as many of the text's words as the model can read at once."""
        # RoBERTa-large tags the first word that it reads badly, so that word is always a handle.
        post = Encoded([], [START, *self.subwords(HANDLE)], [])
        for word, ids in self.words(text):
            marker = self.subwords("#") if word.kind == "hashtag" else []
            if len(post.ids) + len(marker) + len(ids) >= MAX_SUBWORDS:
                break
            post.words.append(word)
            post.heads.append(len(post.ids) + len(marker))
            post.ids += marker + ids
        post.ids.append(END)
        return post


def batches(posts: Sequence[Encoded], size: int) -> Iterator[list[int]]:
    """Group the posts' indexes by length, about size subwords a group, to leave little padding."""
    batch: list[int] = []
    for index in sorted(range(len(posts)), key=lambda i: len(posts[i].ids)):
        if batch and (len(batch) + 1) * len(posts[index].ids) > size:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def word_logits(model: torch.nn.Module, posts: Sequence[Encoded]) -> list[torch.Tensor]:
    """Return a words-by-tags matrix for each post."""
    rows = [torch.tensor(post.ids) for post in posts]
    ids = pad_sequence(rows, batch_first=True, padding_value=PAD)
    logits = model(input_ids=ids, attention_mask=ids != PAD).logits.float()
    return [row[post.heads] for row, post in zip(logits, posts, strict=True)]
