"""The two teachers: what each starts from and learns from."""

from dataclasses import dataclass

from corpora import MISC, Corpus


@dataclass(frozen=True)
class Recipe:
    base: str
    layers: int  # the highest of the base's serve word prediction more than they serve us
    frozen_layers: int
    rate: float
    corpora: tuple[Corpus, ...]


RECIPES = {
    "english": Recipe(
        "FacebookAI/roberta-large",
        layers=18,
        frozen_layers=8,
        rate=5e-5,
        corpora=(
            Corpus("ner/wnut17/train.conll", ("other",)),
            *(Corpus(f"ner/wnut16/{split}.conll") for split in ("train", "dev", "dev2015")),
            Corpus("ner/btc/train.conll", MISC),
            *(Corpus(f"ner/twitter2017/{split}.conll") for split in ("train", "dev", "test")),
        ),
    ),
    "multilingual": Recipe(
        "FacebookAI/xlm-roberta-base",
        layers=8,
        frozen_layers=3,
        rate=1e-4,
        corpora=(
            Corpus("ner-es/xlime/train.conll.gz"),
            Corpus("ner-de/xlime/train.conll.gz"),
            Corpus("ner-de/germeval2014/test.conll.gz", share=0.3),
            Corpus("ner-pt/uner-bosque/train.conll.gz", MISC, share=0.3),
            Corpus("ner-fr/winer/train.conll.gz", share=0.2),
            Corpus("ner-ja/stockmark-wikipedia/train.jsonl.gz", share=0.5),
            Corpus("ner-ja/gsd/train.jsonl.gz", share=0.15),
            Corpus("ner/wnut17/train.conll", ("other",), share=0.7),
            Corpus("ner/wnut16/train.conll", share=0.7),
            Corpus("ner/twitter2017/train.conll", share=0.4),
        ),
    ),
}
