"""Prints spaCy's version and the posts it tags in a CPU second: spacy_rate.py MODEL < texts.json"""

import json
import sys
import time

import spacy

pipeline = spacy.load(sys.argv[1], enable=["ner"])
texts = json.load(sys.stdin)
began = time.process_time()
tagged = sum(1 for _ in pipeline.pipe(texts, batch_size=256))
print(spacy.__version__, tagged / (time.process_time() - began))
