"""Gives the tiny checkpoints of tiny-encoders.py a masked-language head, and records transformers' answers.

  python3 scripts/parity/masked-language.py [ARCHITECTURE…]

For each architecture, packages/encoders/test/fixtures/masked-language/ gets the weights, and a JSON file with
some masked blocks, the mean loss of their chosen pieces, and its gradient for the tied piece embeddings.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import torch
import transformers as hf

FIXTURES = Path(__file__).resolve().parents[2] / "packages/encoders/test/fixtures"
TARGET = FIXTURES / "masked-language"
# For each sentence of the fixture, the places to predict. The last of several keeps its piece.
PLACES = [[2, 3, 6], [1], [1, 2, 5, 7]]

TARGET.mkdir(exist_ok=True)
for seed, architecture in enumerate(["bert", "distilbert", "roberta", "xlm-roberta", "camembert", "deberta-v2"]):
    if architecture not in (sys.argv[1:] or [architecture]):
        continue
    torch.manual_seed(seed)
    folder = FIXTURES / architecture
    mask_id = hf.AutoTokenizer.from_pretrained(folder).mask_token_id
    model = hf.AutoModelForMaskedLM.from_pretrained(folder).eval()
    for name, parameter in model.named_parameters():
        if not name.startswith(model.base_model_prefix):
            parameter.data.normal_(1.0 if parameter.dim() == 1 and name.endswith("weight") else 0.0, 0.4)

    blocks, loss = [], 0
    for sentence, places in zip(json.loads((folder / "expected.json").read_text()), PLACES):
        original = sentence["ids"]
        ids = [mask_id if place in (places[:-1] or places) else piece for place, piece in enumerate(original)]
        labels = [piece if place in places else -100 for place, piece in enumerate(original)]
        share = len(places) / sum(map(len, PLACES))
        loss += share * model(torch.tensor([ids]), labels=torch.tensor([labels])).loss
        blocks.append({"ids": ids, "places": places, "labels": [original[place] for place in places]})
    loss.backward()

    with tempfile.TemporaryDirectory() as saved:
        model.save_pretrained(saved)
        shutil.copyfile(Path(saved) / "model.safetensors", TARGET / f"{architecture}.safetensors")
    gradient = [round(value, 6) for value in model.get_input_embeddings().weight.grad.flatten().tolist()]
    answers = {"model": type(model).__name__, "maskId": mask_id, "blocks": blocks, "loss": loss.item()}
    (TARGET / f"{architecture}.json").write_text(json.dumps(answers | {"gradient": gradient}) + "\n")
