"""Writes a MediaWiki dump N times over, to measure `hybridseg lexicon build`.

Usage: grow_dump.py N DUMP.xml.gz... | hybridseg lexicon build - --out FILE

Each copy gives the rarer words an ending of its own, so that the vocabulary grows as it does in a real wiki.
"""

import collections
import gzip
import re
import sys
from pathlib import Path

RARE = 50
# Not the name of a tag or an entity, nor a file's extension.
WORD = re.compile(r"(?<![\w&</.;])[^\W\d_]{3,}(?![\w=:])")


def main() -> None:
    copies, paths = int(sys.argv[1]), sys.argv[2:]
    dump = "".join(gzip.decompress(Path(path).read_bytes()).decode() for path in paths)
    counts = collections.Counter(word.lower() for word in WORD.findall(dump))
    marked = WORD.sub(
        lambda m: m[0] + "\0" if counts[m[0].lower()] <= RARE else m[0], dump
    ).encode()
    for copy in range(copies):
        ending = (
            "".join(chr(ord("a") + int(digit)) for digit in str(copy)) if copy else ""
        )
        sys.stdout.buffer.write(marked.replace(b"\0", ending.encode()))


if __name__ == "__main__":
    main()
