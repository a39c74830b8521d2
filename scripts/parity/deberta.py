"""Records what transformers gives for the tiny DeBERTa of tiny-encoders.py, beyond its states.

  python3 scripts/parity/deberta.py

packages/encoders/test/fixtures/deberta.json gets the pieces of awkward words, the gradient of every weight, the
states under other settings, and the buckets of the real models' offsets.
"""

import json
from pathlib import Path

import torch
import transformers as hf
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

FIXTURES = Path(__file__).resolve().parents[2] / "packages/encoders/test/fixtures"
FOLDER = FIXTURES / "deberta-v2"
WORDS = ["Oslo", "OSLO", "e\u0301cole", "ﬁnal", "Ｏｓｌｏ", "x²", "⑴", "北京", "a😀😀b", "sing's", "a\u00a0b", "´a", "a▁b"]
# On these, versions of SentencePiece's table differ.
WORDS += ["a\u200da", "a\u0085a", "a\u200ba"]
# Each keeps the shapes of the weights.
VARIANTS = [{"max_relative_positions": 7}, {"position_buckets": -1, "max_relative_positions": 8}]


def flat(tensor):
    return [round(value, 6) for value in tensor.flatten().tolist()]


def pieces(**settings):
    tokenizer = hf.AutoTokenizer.from_pretrained(FOLDER, **settings)
    return {word: tokenizer(word, add_special_tokens=False)["input_ids"] for word in WORDS}


def states(model):
    return torch.cat([model(torch.tensor([ids])).last_hidden_state.flatten() for ids in sentences])


torch.set_grad_enabled(True)
# The longest that the model takes, and a short one.
sentences = [[1, *(4 + (7 * place) % 36 for place in range(22)), 2], [1, 9, 2]]
model = hf.AutoModel.from_pretrained(FOLDER).eval()
result = states(model)
(result * torch.arange(len(result)).sin()).sum().backward()

answers = {
    "pieces": pieces(),
    "lowerCasePieces": pieces(do_lower_case=True),
    "ids": sentences,
    "states": flat(result),
    "gradients": {name: flat(parameter.grad) for name, parameter in model.named_parameters()},
    "variants": [[each, flat(states(hf.AutoModel.from_pretrained(FOLDER, **each).eval()))] for each in VARIANTS],
    "buckets": make_log_bucket_position(torch.arange(512), 256, 512).long().tolist(),
}
(FIXTURES / "deberta.json").write_text(json.dumps(answers) + "\n")
