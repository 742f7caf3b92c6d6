"""python.py NAME: runs one Python peer, as javascript.ts runs the others."""
import json
import os
import re
import sys
import time
from functools import cache

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")


def rapid_textrank():
    # Its batch call takes tagged tokens, as JSON. Given them by a pattern and a stop list, it is quicker than its call
    # for raw text. The settings are the most accurate of 15 tried on training abstracts.
    from rapid_textrank import extract_batch_from_json, get_stopwords
    stop_words = set(get_stopwords("en"))
    settings = '"variant":"position_rank","config":{"top_n":10,"max_phrase_length":2,"score_aggregation":"mean"}'

    @cache
    def word_fields(word):
        tag = '"DET","is_stopword":true' if word.lower() in stop_words else '"NOUN","is_stopword":false'
        return f'"text":"{word}","lemma":"{word.lower()}","pos":{tag}'

    def request(text):
        tokens = []
        sentence = 0
        for match in re.finditer(r"(\w[\w-]*)|[^\w ]", text):
            if match[1]:
                start, end = match.span()
                place = f'"start":{start},"end":{end},"sentence_idx":{sentence},"token_idx":{len(tokens)}'
                tokens.append(f"{{{word_fields(match[1])},{place}}}")
            else:
                sentence += 1
        return f'{{"tokens":[{",".join(tokens)}],{settings}}}'

    return lambda texts: [
        [phrase["text"] for phrase in result["phrases"]]
        for result in json.loads(extract_batch_from_json(f'[{",".join(map(request, texts))}]'))
    ]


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
for line in sys.stdin:
    texts = [f"{document['title']}\n{document['text']}" for document in json.loads(line)]
    start = time.process_time()
    keywords = extract(texts)
    print(json.dumps({"cpuSeconds": time.process_time() - start, "keywords": keywords}), flush=True)
