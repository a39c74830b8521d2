"""Trains a tiny BERT as a stock PyTorch token classifier is trained, and records the loss of every step.

    python scripts/parity/training.py

It writes the starting checkpoint, the batches and the curves to packages/recognition/test/fixtures/pytorch,
where fit.test.ts checks that the plain recipe follows them. Dropout is off, since the two draw different masks.
"""

import json
import random
from pathlib import Path

import torch
from transformers import BertConfig, BertForTokenClassification, get_linear_schedule_with_warmup

FOLDER = Path(__file__).resolve().parents[2] / "packages/recognition/test/fixtures/pytorch"
EPOCHS, BATCH, SENTENCES = 15, 8, 20
# The recipe's own rate, and one so high that weight decay shows within a few steps.
RATES = [1e-4, 2e-2]

TAGS = ["O", "B-metal", "I-metal", "B-river", "I-river"]
PHRASES = {
    "metal": ["tin", "zinc", "cast iron"],
    "river": ["nile", "blue nile", "rivers meet"],
    None: ["the", "boats", "carry", "up", "and", "down"],
}
SPLIT_WORDS = {"boats": ["boat", "##s"], "rivers": ["river", "##s"]}


def pieces_of(word):
    return SPLIT_WORDS.get(word, [word])


WORDS = {word for phrases in PHRASES.values() for phrase in phrases for word in phrase.split()}
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted({piece for word in WORDS for piece in pieces_of(word)})]


def invent_sentence():
    words, tags = [], []
    for kind in random.choices([None, None, "metal", "river"], k=random.randint(2, 7)):
        for place, word in enumerate(random.choice(PHRASES[kind]).split()):
            words.append(word)
            tags.append(f"{'I' if place else 'B'}-{kind}" if kind else "O")
    return {"words": words, "tags": tags}


def to_inputs(sentences):
    """A padded batch, with each word's tag on its first piece."""
    rows = []
    for sentence in sentences:
        row = [("[CLS]", -100)]
        for word, tag in zip(sentence["words"], sentence["tags"]):
            row += [(piece, -100 if place else TAGS.index(tag)) for place, piece in enumerate(pieces_of(word))]
        rows.append([*row, ("[SEP]", -100)])
    longest = max(map(len, rows))
    rows = [row + [("[PAD]", -100)] * (longest - len(row)) for row in rows]
    ids = torch.tensor([[VOCABULARY.index(piece) for piece, _ in row] for row in rows])
    labels = torch.tensor([[label for _, label in row] for row in rows])
    return {"input_ids": ids, "attention_mask": ids != 0, "labels": labels}


def train(sentences, batches, rate):
    model = BertForTokenClassification.from_pretrained(FOLDER).train()
    optimiser = torch.optim.AdamW(model.parameters(), lr=rate, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
    losses, clipped = [], 0
    for batch in batches:
        loss = model(**to_inputs([sentences[index] for index in batch])).loss
        loss.backward()
        clipped += int(torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0) > 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(float(f"{loss.item():.8g}"))
    return {"rate": rate, "clippedSteps": clipped, "losses": losses}


def main():
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    config = BertConfig(
        vocab_size=len(VOCABULARY),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=32,
        hidden_dropout_prob=0,
        attention_probs_dropout_prob=0,
        initializer_range=0.2,
        id2label=dict(enumerate(TAGS)),
    )
    BertForTokenClassification(config).save_pretrained(FOLDER)
    (FOLDER / "vocab.txt").write_text("\n".join(VOCABULARY) + "\n")

    sentences = [invent_sentence() for _ in range(SENTENCES)]
    orders = [random.sample(range(SENTENCES), SENTENCES) for _ in range(EPOCHS)]
    batches = [order[start : start + BATCH] for order in orders for start in range(0, SENTENCES, BATCH)]
    curves = [train(sentences, batches, rate) for rate in RATES]
    record = {"torch": torch.__version__, "sentences": sentences, "batches": batches, "curves": curves}
    (FOLDER / "curves.json").write_text(json.dumps(record) + "\n")


if __name__ == "__main__":
    main()
