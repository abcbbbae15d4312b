"""Label recent English posts by the shipped pipeline, and correct it by the knowledge base.

The teacher knows nothing after 2019. Its own labels are corrected too, for storms and epidemics.
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from corpora import TYPES, held_out
from known import Known, rows
from sources import Line, read
from words import fingerprint

type Label = tuple[int, int, str, int]  # start, end, type and percent

RECENT = "unlabelled/en-recent.txt.gz"
LONGEST_POST = 300  # characters
POSTS_OF_A_NAME = 12
SURE, DOUBTFUL = 99, 41
LEAST_CONFIDENCE = 0.6
ANY_TYPE = "any"
WORD = re.compile(r"(?<![@#/\w])\w+")
NAMED_STORM = re.compile(r"\b(Hurricane|Typhoon|Cyclone|Tropical Storm) ([A-Z][a-z]+)\b")
MAY_BE_NAME = re.compile(r"(?<![@/\w])(?<![.!?] )(?<!^)[A-Z]\w+|#\w+")


def known_in(text: str, known: Known) -> Iterator[Label]:
    """Yield the known names. Only a new product or an epidemic is sure without a capital."""
    words = list(WORD.finditer(text))
    for i, first in enumerate(words):
        for last in words[i : i + 4]:
            name = text[first.start() : last.end()].lower()
            if kind := known.types.get(name):
                if first is not last:
                    sure = first[0][0].isupper() and not last[0].islower()
                elif name in known.older_words:
                    sure = bool(MAY_BE_NAME.match(text, first.start()))
                else:
                    sure = not first[0].islower() or kind == "product"
                sure = sure or name in known.epidemics
                yield first.start(), last.end(), kind, SURE if sure else DOUBTFUL
    for storm in NAMED_STORM.finditer(text):
        if storm[2].lower() not in known.plain:
            yield *storm.span(), "other", SURE


def corrected(labels: list[Label], known: list[Label]) -> list[Label]:
    """Put each known name in place of the labels that it overlaps, unless one of them is longer."""
    for name in known:
        start, end, _, percent = name
        under = [label for label in labels if label[0] < end and start < label[1]]
        within = (start <= label[0] and label[1] <= end or label[3] <= DOUBTFUL for label in under)
        if not under or percent == SURE and all(within):
            labels = [*(label for label in labels if label not in under), name]
    return sorted(labels)


def tagged(program: str, lines: list[Line], known: Known) -> Iterator[list[Label]]:
    """Yield each post's names, with no type for one that the program has only guessed at."""
    posts = "".join(json.dumps({"text": line.text}) + "\n" for line in lines)
    command = [program, "tag", "--json", "-"]
    done = subprocess.run(command, input=posts, stdout=subprocess.PIPE, text=True, check=True)
    for reply in done.stdout.split("\n")[:-1]:
        yield [
            (
                e["start"],
                e["end"],
                e["type"] if known.older_words.issuperset(e["key"].split()) else ANY_TYPE,
                SURE if e["confidence"] >= LEAST_CONFIDENCE else DOUBTFUL,
            )
            for e in json.loads(reply)["entities"]
            if e["type"] in TYPES
        ]


def is_new(name: str, known: Known) -> bool:
    """Tell whether the teacher's posts, which are older, are unlikely to have taught a name."""
    is_thing = known.types.get(name, "other") in ("product", "other")
    return is_thing or not known.older_words.issuperset(name.split())


def recent(data: Path, program: str, known: Known) -> Iterator[tuple[Line, list[Label]]]:
    """Yield a few posts for each new name. A capital with no label may be a missed name."""
    excluded = held_out(data)
    lines = [line for line in read(data, RECENT) if 0 < len(line.text.strip()) <= LONGEST_POST]
    uses: Counter[str] = Counter()
    for line, labels in zip(lines, tagged(program, lines, known), strict=True):
        found = list(known_in(line.text, known))
        sure = (line.text[a:b].lower() for a, b, _, percent in found if percent == SURE)
        names = {name for name in sure if is_new(name, known)}
        if any(uses[name] < POSTS_OF_A_NAME for name in names):
            uses.update(names)
            words = MAY_BE_NAME.finditer(line.text)
            capitals = [(*word.span(), ANY_TYPE, DOUBTFUL) for word in words]
            if fingerprint(line.text) not in excluded:
                yield line, corrected(labels, found + capitals)


def older(data: Path, file: Path, known: Known) -> Iterator[tuple[Line, list[Label]]]:
    """Yield the teacher's posts that have a storm or an epidemic."""
    files: dict[str, list[Line]] = {}
    for path, number, cells in rows(file):
        if path not in files:
            files[path] = read(data, path)
        line = files[path][int(number) - 1]
        outbreaks = [
            label
            for label in known_in(line.text, known)
            if (name := line.text[label[0] : label[1]]).lower() in known.epidemics
            or NAMED_STORM.fullmatch(name)
        ]
        if outbreaks:
            spans = (cell.split(":") for cell in cells.split())
            yield line, corrected([(int(a), int(b), t, int(p)) for a, b, t, p in spans], outbreaks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("--labels", type=Path, required=True, help="the teacher's labels.tsv.gz")
    parser.add_argument("program", help="a build of hybridseg")
    args = parser.parse_args()

    known = Known(args.data)
    posts = [*older(args.data, args.labels, known), *recent(args.data, args.program, known)]
    for line, labels in posts:
        cells = (":".join(map(str, label)) for label in labels)
        print(line.path, line.number, " ".join(cells), sep="\t")


if __name__ == "__main__":
    main()
