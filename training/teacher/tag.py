"""Tag posts: a {"text"} object a line on standard input, an {"entities"} object a line out."""

import argparse
import json
import sys
import time
from pathlib import Path

from spans import without_overlaps
from teacher import Teacher

THRESHOLD = 0.4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, required=True, help="folder that train.py wrote")
    parser.add_argument("--int8", action="store_true", help="quantise the model")
    parser.add_argument("--threshold", type=float, default=THRESHOLD, help="least probability")
    args = parser.parse_args()

    teacher = Teacher(args.model, args.int8)
    texts = [json.loads(line)["text"] for line in sys.stdin]
    began = time.process_time()
    for spans in teacher.spans(texts, args.threshold):
        print(json.dumps({"entities": [span._asdict() for span in without_overlaps(spans)]}))
    print(f"{len(texts)} posts in {time.process_time() - began:.1f} CPU seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
