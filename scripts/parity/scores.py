"""Checks that `nomen evaluate` gives seqeval's scores, overall and for each type.

Usage: python scripts/parity/scores.py GOLD_COLUMNS PREDICTED_JSONL

Needs seqeval and a build. The predictions have one document for each gold sentence, whose text is the
sentence's words joined by a blank.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from seqeval.metrics import classification_report

NOMEN = Path(__file__).resolve().parents[2] / "apps/trainer/bin/nomen.js"
FIGURES = {"precision": "precision", "recall": "recall", "f1": "f1-score", "gold": "support"}
TOLERANCE = 1e-12


def read_sentences(path):
    """Lists of (word, tag). Nomen's own reader is not used, so that a fault in it shows too."""
    sentences = [[]]
    for row in Path(path).read_text(encoding="utf-8-sig").split("\n"):
        cells = row.split("\t" if "\t" in row else " ")
        if not row.strip():
            sentences.append([])
        elif len(cells) > 1:  # Twitter's IMGID rows have one cell.
            sentences[-1].append((cells[0], cells[-1]))
    return [sentence for sentence in sentences if sentence]


def to_tags(words, document, place):
    if document["text"] != " ".join(words):
        sys.exit(f"{place}: the text is not the gold sentence's words joined by a blank")
    starts, ends, offset = {}, {}, 0
    for index, word in enumerate(words):
        starts[offset] = index
        offset += len(word.encode("utf-16-le")) // 2
        ends[offset] = index
        offset += 1

    tags = ["O"] * len(words)
    for entity in document.get("entities", []):
        first, last = starts.get(entity["start"]), ends.get(entity["end"])
        if first is None or last is None or set(tags[first : last + 1]) != {"O"}:
            sys.exit(f"{place}: tags cannot express {entity}, which cuts a word or overlaps another entity")
        tags[first : last + 1] = [f"B-{entity['type']}"] + [f"I-{entity['type']}"] * (last - first)
    return tags


def score_with_seqeval(gold_path, predicted_path):
    sentences = read_sentences(gold_path)
    with open(predicted_path, encoding="utf-8-sig") as lines:
        documents = [json.loads(line) for line in lines if line.strip()]
    if len(documents) != len(sentences):
        sys.exit(f"{predicted_path}: has {len(documents)} documents for {len(sentences)} gold sentences")
    gold = [[tag for _, tag in sentence] for sentence in sentences]
    predicted = [
        to_tags([word for word, _ in sentence], document, f"{predicted_path}: document {number}")
        for number, (sentence, document) in enumerate(zip(sentences, documents), 1)
    ]
    report = classification_report(gold, predicted, output_dict=True, zero_division=0)
    del report["macro avg"], report["weighted avg"]
    return report


def score_with_nomen(gold_path, predicted_path):
    command = ["node", NOMEN, "evaluate", "--gold", gold_path, "--predicted", predicted_path, "--json"]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode != 0:
        sys.exit(f"nomen evaluate exited with {result.returncode}")
    scores = json.loads(result.stdout)
    return {**scores["byType"], "micro avg": scores}


def find_differences(ours, theirs):
    for name in sorted(ours.keys() | theirs.keys()):
        if name not in ours or name not in theirs:
            yield f"{name}: only {'Nomen' if name in ours else 'seqeval'} has it"
            continue
        for our_key, their_key in FIGURES.items():
            our_value, their_value = ours[name][our_key], theirs[name][their_key]
            if abs(our_value - their_value) > TOLERANCE:
                yield f"{name}: {our_key} is {our_value} in Nomen and {their_value} in seqeval"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gold", metavar="GOLD_COLUMNS")
    parser.add_argument("predicted", metavar="PREDICTED_JSONL")
    arguments = parser.parse_args()

    theirs = score_with_seqeval(arguments.gold, arguments.predicted)
    ours = score_with_nomen(arguments.gold, arguments.predicted)
    if differences := list(find_differences(ours, theirs)):
        sys.exit("\n".join(differences))
    print(f"Equal to seqeval overall (F1 {ours['micro avg']['f1']:.6f}) and for {len(ours) - 1} types")


if __name__ == "__main__":
    main()
