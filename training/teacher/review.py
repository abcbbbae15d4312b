"""Order posts that have labels by what a better teacher is likely to mend in them."""

import gzip
from pathlib import Path

from sources import Line, read

EASY_TYPES = ("person", "location")
HARD_TYPE_DOUBT = 20  # percent
WORDS_OF_OVERHEAD = 10


def doubt_per_word(line: Line, spans: str) -> float:
    cells = [span.split(":") for span in spans.split()]
    doubt = sum(100 - int(percent) for *_, percent in cells)
    doubt += HARD_TYPE_DOUBT * sum(kind not in EASY_TYPES for _, _, kind, _ in cells)
    return doubt / (len(line.text.split()) + WORDS_OF_OVERHEAD)


def by_doubt(data: Path, labels: Path) -> list[Line]:
    """Return the streams' posts, and then the others from the most doubtful down."""
    with gzip.open(labels, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    files = {path: read(data, path) for path in {row[0] for row in rows}}
    posts = [(files[path][int(number) - 1], spans) for path, number, spans in rows]
    posts.sort(key=lambda post: (post[0].path.startswith("streams/"), doubt_per_word(*post)))
    return [line for line, _ in reversed(posts)]
