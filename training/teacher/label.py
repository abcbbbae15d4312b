"""Label posts, appending to a file. Stop it at any time; the same command carries on."""

import argparse
from collections.abc import Iterable
from itertools import batched, islice
from pathlib import Path

from review import by_doubt
from sources import Line, chosen, in_languages
from spans import Span
from teacher import Teacher

FLOOR = 0.2
CHUNK_POSTS = 500


def row(line: Line, spans: list[Span]) -> str:
    cells = (f"{span.start}:{span.end}:{span.type}:{100 * span.probability:.0f}" for span in spans)
    return f"{line.path}\t{line.number}\t{' '.join(cells)}\n"


def wanted(args: argparse.Namespace) -> Iterable[Line]:
    if args.review:
        return by_doubt(args.data, args.review)
    return in_languages(args.data, args.languages) if args.languages else chosen(args.data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder of the corpora")
    parser.add_argument("--model", type=Path, required=True, help="folder that train.py wrote")
    parser.add_argument("--out", type=Path, required=True, help="file to append to")
    parser.add_argument("--review", type=Path, help="label the posts of this labels.tsv.gz again")
    parser.add_argument("--languages", nargs="+", help="label unlabelled/TAG.txt.gz of each")
    parser.add_argument("--int8", action="store_true", help="quantise the model")
    parser.add_argument("--workers", type=int, default=1, help="processes sharing the file")
    parser.add_argument("--worker", type=int, default=0, help="which of them this is, from 0")
    args = parser.parse_args()

    teacher = Teacher(args.model, args.int8)
    # Unbuffered, so that a chunk is one write and workers' lines never mix.
    with args.out.open("ab", buffering=0) as out:
        done = {tuple(old.split("\t")[:2]) for old in args.out.read_text().splitlines()}
        share = islice(wanted(args), args.worker, None, args.workers)
        pending = (line for line in share if (line.path, str(line.number)) not in done)
        for lines in batched(pending, CHUNK_POSTS):
            found = teacher.spans([line.text for line in lines], FLOOR)
            out.write("".join(map(row, lines, found)).encode())


if __name__ == "__main__":
    main()
