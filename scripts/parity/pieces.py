"""Prints the piece ids that transformers gives, as the reference for pieces.js, which runs this file.

In, on stdin: {"models": [name], "sentences": [[word]]}.
Out, a line for each model: its folder, its size, and each sentence's ids with the word that each belongs to.
"""

import json
import os
import sys

from transformers import AutoTokenizer
from transformers.utils import cached_file

request = json.load(sys.stdin.buffer)
for model in request["models"]:
    tokenizer = AutoTokenizer.from_pretrained(model, add_prefix_space=True)
    batch = tokenizer(request["sentences"], is_split_into_words=True, verbose=False)
    answer = {
        "model": model,
        "folder": os.path.dirname(cached_file(model, "config.json")),
        "size": max(tokenizer.get_vocab().values()) + 1,
        "unknownId": tokenizer.unk_token_id,
        "sentences": [{"ids": ids, "owners": batch.word_ids(index)} for index, ids in enumerate(batch["input_ids"])],
    }
    print(json.dumps(answer))
