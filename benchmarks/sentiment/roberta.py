"""Times RoBERTa-base on the JSON list of texts in standard input, and prints its seconds.

It runs in an environment of its own, since transformers needs an older tokenizers than Newsloom.
The classifier's head is untrained, which makes no difference to its speed.
"""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

NAME = "FacebookAI/roberta-base"
BATCH = 32


@torch.inference_mode()
def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    model = AutoModelForSequenceClassification.from_pretrained(NAME, num_labels=3).eval()
    texts = json.load(sys.stdin)
    model(**tokenizer(texts[:BATCH], padding=True, return_tensors="pt"))

    wall, cpu = time.perf_counter(), time.process_time()
    # The peer at its best: texts of like length go together, so that little is padding.
    tokens = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
    for start in range(0, len(tokens), BATCH):
        model(**tokenizer.pad({"input_ids": tokens[start : start + BATCH]}, return_tensors="pt"))
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu]))


if __name__ == "__main__":
    main()
