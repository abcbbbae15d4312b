"""Write the names whose type the knowledge base is sure of, each with that type."""

import argparse
import gzip
import re
from collections.abc import Iterator
from pathlib import Path

TYPES = {
    "person": "person",
    "place": "location",
    "organisation": "organization",
    "product": "product",
    "work": "work",
    "event": "other",
}
# The knowledge base has no type for storms and epidemics, and a newsroom counts them as things.
STORM = re.compile(r"(Hurricane|Typhoon|Cyclone|Storm|Tropical Storm) [A-Z][a-z]+( \(\d+\))?")
INFECTION = re.compile(r"(?i)(\w+ )?(\w*virus|influenza|\w+pox)")
FIRM = re.compile(r"(?i)\b(airline|flag carrier|company)$|\b(airline|flag carrier) ")
NUMBER = re.compile(r"-\d+$")
PLAIN_NAME = re.compile(r"[a-z][a-z0-9]{2,}([ -][a-z0-9]+){0,3}")
LEAST_PRIOR = 0.85
MOST_PLAIN_USES = 3  # in lower case in Wikipedia, of a name of one word


def rows(path: Path) -> Iterator[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        yield from (line[:-1].split("\t") for line in lines)


class Known:
    """The names of the things that are read about today."""

    def __init__(self, data: Path) -> None:
        cases = list(rows(data / "lexical/case/wikipedia_case.tsv.gz"))
        self.older_words = {row[0] for row in cases}
        self.plain = {
            word
            for word, lower, capitalised, *_ in cases
            if int(lower) > MOST_PLAIN_USES + int(capitalised)
        }
        self.types: dict[str, str] = {}  # by name, in lower case
        self.spellings: dict[str, str] = {}
        self.epidemics: set[str] = set()

        vital = rows(data / "lexical/wikipedia/vital_articles.tsv.gz")
        diseases = {row[0] for row in vital if "disease" in row[2]}
        epidemics = {t for t in diseases if INFECTION.fullmatch(t) or NUMBER.search(t)}
        types = {}
        for title, _, kind, _, description, _, rank, *_ in rows(data / "kb/entities.tsv.gz"):
            if STORM.fullmatch(title):
                types[title] = "other"
            elif kind == "concept" and " " not in title and INFECTION.fullmatch(title):
                epidemics.add(title)
            elif kind == "product" and FIRM.search(description):
                types[title] = "organization"
            elif kind in TYPES and (rank or description):
                types[title] = TYPES[kind]
        for alias, title, prior, links, sources, case in rows(data / "kb/aliases.tsv.gz"):
            is_title = "t" in sources or "b" in sources
            if title in epidemics and (is_title or int(links) > 1):
                for name in alias, NUMBER.sub("", alias):
                    self.add(name, title, "other")
                    self.epidemics.add(name)
            elif title in types and is_title and case != "lower" and float(prior) >= LEAST_PRIOR:
                self.add(alias, title, types[title])

    def add(self, name: str, title: str, kind: str) -> None:
        if PLAIN_NAME.fullmatch(name) and name.removeprefix("the ") not in self.plain:
            self.types.setdefault(name, kind)
            is_spelt = title.lower().startswith(name)
            self.spellings.setdefault(name, title[: len(name)] if is_spelt else name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    known = Known(parser.parse_args().data)
    for name, kind in sorted(known.types.items()):
        print(known.spellings[name], kind, sep="\t")


if __name__ == "__main__":
    main()
