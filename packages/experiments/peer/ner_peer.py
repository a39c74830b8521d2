"""What a team would run instead of Nomen: a stock PyTorch token classifier.

    pip install torch transformers seqeval
    python ner_peer.py DATA_DIR [--model NAME] [--epochs N] [--speed]

DATA_DIR holds train.txt and test.txt (token, tab, BIO tag). The last line printed is JSON.
Speeds count real word pieces only, never padding. Training batches are random and padded to
their longest sentence, as the stock trainer's are; prediction batches are sorted by length,
which is the fastest way to use this library. --speed stops after two timed epochs.
"""

import argparse
import json
import random
import resource
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer, get_linear_schedule_with_warmup

IGNORED = -100


def read(path):
    blocks = Path(path).read_text(encoding="utf8").strip().split("\n\n")
    return [tuple(zip(*(line.split("\t") for line in block.splitlines()))) for block in blocks]


def encode(tokenizer, tag_ids, sentences):
    batch = tokenizer([list(words) for words, _ in sentences], is_split_into_words=True, padding=True, return_tensors="pt")
    labels = torch.full_like(batch["input_ids"], IGNORED)
    for row, (_, tags) in enumerate(sentences):
        previous = None
        for column, word in enumerate(batch.word_ids(row)):
            if word is not None and word != previous:
                labels[row, column] = tag_ids[tags[word]]
            previous = word
    return batch, labels


def chunks(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


def peak_mib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="google-bert/bert-base-cased")
    parser.add_argument("--epochs", type=int, default=15)
    parser.add_argument("--batch", type=int, default=8)
    parser.add_argument("--rate", type=float, default=1e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--speed", action="store_true")
    args = parser.parse_args()
    if not args.speed:
        from seqeval.metrics import f1_score
    random.seed(args.seed)
    torch.manual_seed(args.seed)

    train, test = read(args.data / "train.txt"), read(args.data / "test.txt")
    tags = sorted({tag for _, row in train + test for tag in row})
    tag_ids = {tag: index for index, tag in enumerate(tags)}
    tokenizer = AutoTokenizer.from_pretrained(args.model, add_prefix_space=True)
    model = AutoModelForTokenClassification.from_pretrained(args.model, num_labels=len(tags), ignore_mismatched_sizes=True)
    model.to(args.device).train()

    epochs = 2 if args.speed else args.epochs
    steps = epochs * len(chunks(train, args.batch))
    optimizer = torch.optim.AdamW(model.parameters(), lr=args.rate, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    trained, started = 0, time.perf_counter()
    for _ in range(epochs):
        random.shuffle(train)
        for sentences in chunks(train, args.batch):
            batch, labels = encode(tokenizer, tag_ids, sentences)
            model(**batch.to(args.device), labels=labels.to(args.device)).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            trained += int(batch["attention_mask"].sum())
    train_seconds, train_peak = time.perf_counter() - started, peak_mib()

    model.eval()
    gold, found, predicted, started = [], [], 0, time.perf_counter()
    test.sort(key=lambda sentence: len(tokenizer.tokenize(" ".join(sentence[0]))))
    with torch.inference_mode():
        for sentences in chunks(test, 32):
            batch, labels = encode(tokenizer, tag_ids, sentences)
            best = model(**batch.to(args.device)).logits.argmax(-1).cpu()
            for row, truth in zip(best, labels):
                gold.append([tags[i] for i in truth[truth != IGNORED]])
                found.append([tags[i] for i in row[truth != IGNORED]])
            predicted += int(batch["attention_mask"].sum())
    predict_seconds = time.perf_counter() - started

    print(json.dumps({
        "f1": None if args.speed else f1_score(gold, found),
        "trainSeconds": train_seconds,
        "trainPiecesPerSecond": round(trained / train_seconds, 1),
        "predictSeconds": predict_seconds,
        "predictPiecesPerSecond": round(predicted / predict_seconds, 1),
        "trainPeakMiB": train_peak,
    }))


if __name__ == "__main__":
    main()
