"""Makes the tiny random checkpoints that the encoder's tests load, with the answers that transformers gives.

  python3 scripts/parity/tiny-encoders.py [ARCHITECTURE…]

Each folder under packages/encoders/test/fixtures/ is a token classifier, and its expected.json holds the
words, piece ids, last hidden states and logits of a few sentences, each computed alone. It needs the
sentencepiece package, since two of them have a SentencePiece model and no tokenizer.json, as on the hub.
"""

import json
import random
import shutil
import string
import sys
from pathlib import Path

import sentencepiece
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
# Microsoft's settings, with so few buckets that the sentences reach the shared ones.
DEBERTA_SHAPE = BERT_SHAPE | dict(
    relative_attention=True,
    position_buckets=8,
    norm_rel_ebd="layer_norm",
    share_att_key=True,
    pos_att_type="p2c|c2p",
    position_biased_input=False,
)
DEBERTA_PIECES = dict(
    pad_id=0, bos_id=1, eos_id=2, unk_id=3, pad_piece="[PAD]", bos_piece="[CLS]", eos_piece="[SEP]", unk_piece="[UNK]"
)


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


def saved(tokenizer):
    def write(folder):
        tokenizer.save_pretrained(folder)
        return tokenizer

    return write


def trained(tokenizer_class, name, settings, **options):
    def write(folder):
        draw = random.Random(0)
        words = [*sum(SENTENCES, []), "Oslo", "Ada", "école", "final", "x2", "(1)", "sing's", "-", "北京"]
        lines = [" ".join(draw.choices(words, k=8)) for _ in range(300)]
        with open(folder / name, "wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(lines), model_writer=file, vocab_size=40, num_threads=1, minloglevel=2, **options
            )
        (folder / "tokenizer_config.json").write_text(json.dumps(settings) + "\n")
        return tokenizer_class.from_pretrained(folder)

    return write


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
for seed, (architecture, write_tokenizer, shape) in enumerate(
    [
        ("bert", saved(word_pieces(hf.BertTokenizer)), BERT_SHAPE),
        ("distilbert", saved(word_pieces(hf.DistilBertTokenizer)), DISTILBERT_SHAPE),
        ("roberta", saved(byte_pairs()), BERT_SHAPE | {"type_vocab_size": 1}),
        ("xlm-roberta", saved(unigrams()), BERT_SHAPE | {"type_vocab_size": 1}),
        ("electra", saved(word_pieces(hf.BertTokenizer)), BERT_SHAPE | {"embedding_size": 4}),
        (
            "camembert",
            trained(hf.CamembertTokenizer, "sentencepiece.bpe.model", {}, normalization_rule_name="identity"),
            BERT_SHAPE | {"type_vocab_size": 1},
        ),
        (
            "deberta-v2",
            trained(hf.DebertaV2Tokenizer, "spm.model", {"do_lower_case": False, "vocab_type": "spm"}, **DEBERTA_PIECES),
            DEBERTA_SHAPE,
        ),
    ]
):
    if architecture not in (sys.argv[1:] or [architecture]):
        continue
    folder = FIXTURES / architecture
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    tokenizer = write_tokenizer(folder)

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
    model.save_pretrained(folder)
    answers = [answer(model, tokenizer, words) for words in SENTENCES]
    (folder / "expected.json").write_text(json.dumps(answers) + "\n")
