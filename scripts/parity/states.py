"""Prints the hidden states that transformers gives, as the reference for states.js, which runs this file.

In, on stdin: {"models": [name], "sentences": [[word]]}.
Out, a line for each model: its folder, and each sentence's ids and last hidden states (32-bit, in base64).
"""

import base64
import json
import os
import sys

import torch
from transformers import AutoModel, AutoTokenizer, logging
from transformers.utils import cached_file

logging.set_verbosity_error()
logging.disable_progress_bar()
torch.set_grad_enabled(False)

request = json.load(sys.stdin.buffer)
for model in request["models"]:
    tokenizer = AutoTokenizer.from_pretrained(model, add_prefix_space=True)
    encoder = AutoModel.from_pretrained(model, dtype=torch.float32).eval()
    sentences = []
    for ids in tokenizer(request["sentences"], is_split_into_words=True)["input_ids"]:
        states = encoder(torch.tensor([ids])).last_hidden_state
        sentences.append({"ids": ids, "states": base64.b64encode(states.numpy().tobytes()).decode()})
    folder = os.path.dirname(cached_file(model, "config.json"))
    print(json.dumps({"model": model, "folder": folder, "sentences": sentences}))
