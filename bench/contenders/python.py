"""python.py NAME ROUNDS REPORT: runs one Python peer, as javascript.ts runs the others."""
import json
import os
import re
import sys
import time

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")


def rapid_textrank():
    # Its JSON batch call takes tokens that something else has tagged; from text, this is its interface.
    from rapid_textrank import BaseTextRank
    extractor = BaseTextRank(top_n=10, language="en")
    return lambda texts: [[phrase.text for phrase in extractor.extract_keywords(text).phrases] for text in texts]


def yake_rust():
    from yake_rust import Yake
    extractor = Yake(language="en", ngrams=2)
    return lambda texts: [[phrase for phrase, _ in extractor.get_n_best(text, n=10)] for text in texts]


def rakun2():
    from rakun2 import RakunKeyphraseDetector
    extractor = RakunKeyphraseDetector({"num_keywords": 10}, verbose=False)
    return lambda texts: [[phrase for phrase, _ in extractor.find_keywords(text, input_type="string")] for text in texts]


def yake():
    from yake import KeywordExtractor
    extractor = KeywordExtractor(lan="en", n=2, top=10)
    return lambda texts: [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def keybert():
    from keybert import KeyBERT
    extractor = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    return lambda texts: [
        [phrase for phrase, _ in found]
        for found in extractor.extract_keywords(texts, keyphrase_ngram_range=(1, 2), top_n=10)
    ]


PEERS = {"rapid-textrank": rapid_textrank, "yake-rust": yake_rust, "rakun2": rakun2, "yake": yake, "keybert": keybert}

extract = PEERS[sys.argv[1]]()
cpu_seconds = []
with open(sys.argv[2], encoding="utf-8") as rounds:
    for line in rounds:
        texts = [f"{document['title']}\n{document['text']}" for document in json.loads(line)]
        start = time.process_time()
        keywords = extract(texts)
        cpu_seconds.append(time.process_time() - start)
with open("/proc/self/status", encoding="utf-8") as status:
    peak = int(re.search(r"VmHWM:\s*(\d+)", status.read())[1]) / 1024
with open(sys.argv[3], "w", encoding="utf-8") as report:
    json.dump({"cpuSeconds": cpu_seconds, "peakMegabytes": peak, "keywords": keywords}, report)
