"""Saves the tiny BERT of tiny-encoders.py with torch.save, in the ways in which the hub's older models were.

  python3 scripts/parity/pytorch-files.py

The files go to packages/encoders/test/fixtures/pytorch/.
"""

import datetime
from collections import OrderedDict
from pathlib import Path

import torch
from safetensors.torch import load_file

FIXTURES = Path(__file__).resolve().parents[2] / "packages/encoders/test/fixtures"
TARGET = FIXTURES / "pytorch"
TARGET.mkdir(exist_ok=True)
weights = load_file(FIXTURES / "bert/model.safetensors")


def state_dict(tensors):
    """As a model gives it: ordered, with versions, a buffer of whole numbers, and a weight under two names."""
    result = OrderedDict({"bert.embeddings.position_ids": torch.arange(24).expand((1, -1)), **tensors})
    result["cls.predictions.decoder.weight"] = result["bert.embeddings.word_embeddings.weight"]
    result._metadata = OrderedDict({"": {"version": 1}})
    return result


def from_tensorflow(name, tensor):
    """A conversion kept TensorFlow's names, and its matrices as transposed views."""
    name = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta")
    return name, torch.nn.Parameter(tensor.t().contiguous().t())


def views_of_one_storage():
    """Every second number of it."""
    whole = torch.cat([tensor.flatten() for tensor in weights.values()]).repeat_interleave(2)
    parts = whole[::2].split([tensor.numel() for tensor in weights.values()])
    return {name: part.view(tensor.shape) for (name, tensor), part in zip(weights.items(), parts)}


LEGACY = {"_use_new_zipfile_serialization": False}
torch.save(state_dict(weights), TARGET / "zip.bin")
torch.save(state_dict(dict(from_tensorflow(*item) for item in weights.items())), TARGET / "legacy.bin", **LEGACY)
torch.save(views_of_one_storage() | {"saved": datetime.timedelta(1)}, TARGET / "views.bin", pickle_protocol=4)

numbers = torch.tensor([[1.5, -0.25, 3.0], [0.0, 2**-20, -96.0]])
types = {str(dtype): numbers.to(dtype) for dtype in [torch.float16, torch.bfloat16, torch.float64, torch.int64]}
torch.save(types | {"transposed": numbers.half().t()}, TARGET / "types.bin", **LEGACY)
