"""Run the trained teacher."""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModelForTokenClassification

from encoding import Encoder, batches, word_logits
from int8 import quantise
from spans import Span, likely_spans

BATCH_SUBWORDS = 384


class Teacher:
    def __init__(self, folder: Path, int8: bool) -> None:
        self.model = AutoModelForTokenClassification.from_pretrained(folder).eval()
        self.encoder = Encoder(Tokenizer.from_file(str(folder / "tokenizer.json")))
        if int8:
            quantise(self.model, self.encoder)

    @torch.inference_mode()
    def spans(self, texts: Sequence[str], floor: float) -> list[list[Span]]:
        """Return each text's spans of at least the floor's probability."""
        posts = [self.encoder.encode(text) for text in texts]
        found: list[list[Span]] = [[] for _ in posts]
        for batch in batches(posts, BATCH_SUBWORDS):
            logits = word_logits(self.model, [posts[i] for i in batch])
            for i, row in zip(batch, logits, strict=True):
                found[i] = likely_spans(posts[i].words, row.double().softmax(-1).numpy(), floor)
        return found
