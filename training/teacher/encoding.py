"""Turn posts into batches of subword ids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from words import HANDLE, Word, split

BASE_MODEL = "FacebookAI/roberta-large"
START, PAD, END = 0, 1, 2
MAX_SUBWORDS = 512
MAX_SUBWORDS_PER_WORD = 8


@dataclass
class Encoded:
    words: list[Word]
    ids: list[int]
    heads: list[int]  # for each word, the index in ids at which its tag is read


@cache
def tokenizer() -> Tokenizer:
    return Tokenizer.from_pretrained(BASE_MODEL)


@cache
def subwords(form: str) -> list[int]:
    ids: list[int] = tokenizer().encode(" " + form, add_special_tokens=False).ids
    return ids[:MAX_SUBWORDS_PER_WORD]


def encode(text: str) -> Encoded:
    """Encode as many of the text's words as the model can read at once."""
    # RoBERTa-large tags the first word that it reads badly, so that word is always a handle.
    post = Encoded([], [START, *subwords(HANDLE)], [])
    for word in split(text):
        marker = subwords("#") if word.kind == "hashtag" else []
        # An emoji is several byte tokens, of which the first says enough.
        ids = subwords(word.form)[: 1 if word.kind == "symbol" else None]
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
    logits = model(input_ids=ids, attention_mask=ids != PAD).logits
    return [row[post.heads] for row, post in zip(logits, posts, strict=True)]
