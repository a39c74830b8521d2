"""Makes the tiny random checkpoints that the encoder's tests load, with the answers that transformers gives.

  python3 scripts/parity/tiny-encoders.py

Each folder under packages/encoders/test/fixtures/ is a token classifier, and its expected.json holds the
words, piece ids, last hidden states and logits of a few sentences, each computed alone.
"""

import json
import shutil
import string
from pathlib import Path

import torch
import transformers as hf

FIXTURES = Path(__file__).resolve().parents[2] / "packages/encoders/test/fixtures"
SENTENCES = [["the", "band", "sang", "in", "oslo"], ["a"], ["ada", "sings", "in", "the", "band", "."]]
LABELS = ["O", "B-place", "I-place"]
LETTERS = [*string.ascii_lowercase, "."]
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
POSITIONS = 24
# The large epsilon shows whether the setting is read.
BERT_SHAPE = dict(hidden_size=8, intermediate_size=12, num_hidden_layers=2, num_attention_heads=2, layer_norm_eps=0.01)
DISTILBERT_SHAPE = dict(dim=8, hidden_dim=12, n_layers=2, n_heads=2)


def numbered(pieces):
    return {piece: number for number, piece in enumerate(pieces)}


def word_pieces(tokenizer_class):
    words = ["the", "band", "sang", "sing", "in", *LETTERS, *(f"##{letter}" for letter in "adlos")]
    return tokenizer_class(vocab=numbered(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]))


def byte_pairs():
    merges = [("a", "n"), ("i", "n"), ("Ġ", "s"), ("Ġ", "t"), ("h", "e"), ("Ġt", "he"), ("Ġ", "in"), ("Ġ", "a")]
    vocabulary = numbered([*SPECIAL, "Ġ", *LETTERS, *map("".join, merges)])
    return hf.RobertaTokenizer(vocab=vocabulary, merges=merges, add_prefix_space=True)


def unigrams():
    scores = dict.fromkeys(SPECIAL, 0.0) | dict.fromkeys(["▁", *LETTERS], -5.0)
    scores |= dict.fromkeys(["▁the", "▁band", "▁sang", "▁sing", "▁in", "▁a"], -3.0)
    return hf.XLMRobertaTokenizer(vocab=list(scores.items()))


def randomise(model):
    """A new model has zero biases, unit gains and faint weights, which would hide a mix-up among them."""
    for name, parameter in model.named_parameters():
        is_gain = parameter.dim() == 1 and name.endswith("weight")
        parameter.normal_(1.0 if is_gain else 0.0, 0.4)


def answer(model, tokenizer, words):
    ids = tokenizer(words, is_split_into_words=True)["input_ids"]
    output = model(torch.tensor([ids]), output_hidden_states=True)
    flat = lambda tensor: [round(value, 6) for value in tensor.flatten().tolist()]
    return {"words": words, "ids": ids, "states": flat(output.hidden_states[-1]), "logits": flat(output.logits)}


torch.set_grad_enabled(False)
for seed, (architecture, tokenizer, shape) in enumerate(
    [
        ("bert", word_pieces(hf.BertTokenizer), BERT_SHAPE),
        ("distilbert", word_pieces(hf.DistilBertTokenizer), DISTILBERT_SHAPE),
        ("roberta", byte_pairs(), BERT_SHAPE | {"type_vocab_size": 1}),
        ("xlm-roberta", unigrams(), BERT_SHAPE | {"type_vocab_size": 1}),
    ]
):
    torch.manual_seed(seed)
    config = hf.AutoConfig.for_model(
        architecture,
        vocab_size=len(tokenizer),
        max_position_embeddings=POSITIONS,
        id2label=dict(enumerate(LABELS)),
        **shape,
    )
    model = hf.AutoModelForTokenClassification.from_config(config).eval()
    randomise(model)

    folder = FIXTURES / architecture
    shutil.rmtree(folder, ignore_errors=True)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    answers = [answer(model, tokenizer, words) for words in SENTENCES]
    (folder / "expected.json").write_text(json.dumps(answers) + "\n")
