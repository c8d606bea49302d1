"""Posts per second of the default model beside RoBERTa-base in PyTorch, on the same cores."""

import argparse
import json
import subprocess
import time
from pathlib import Path

from newsloom.sentiment import load_model
from training.sentiment.corpus import read

BATCH = 256


def own_seconds(name: str | None, texts: list[str]) -> list[float]:
    model = load_model(name)
    model.predict(texts[:32])
    wall, cpu = time.perf_counter(), time.process_time()
    for start in range(0, len(texts), BATCH):
        model.predict(texts[start : start + BATCH])
    return [time.perf_counter() - wall, time.process_time() - cpu]


def peer_seconds(python: Path, texts: list[str]) -> list[float]:
    command = [python, Path(__file__).with_name("roberta.py")]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/*.jsonl.gz")
    parser.add_argument(
        "--peer-python", type=Path, required=True, help="a Python with torch and transformers"
    )
    parser.add_argument("--model", help="a folder or a name; the shipped model by default")
    parser.add_argument("--posts", type=int, default=1_000)
    arguments = parser.parse_args()

    examples = read(arguments.data, "tweeteval-dev")
    texts = list(dict.fromkeys(each.passage.text for each in examples))[: arguments.posts]
    ours, peer = own_seconds(arguments.model, texts), peer_seconds(arguments.peer_python, texts)
    print("| model | posts per second | per CPU second |\n| --- | --- | --- |")
    for name, (wall, cpu) in {"Newsloom": ours, "RoBERTa-base": peer}.items():
        print(f"| {name} | {len(texts) / wall:,.1f} | {len(texts) / cpu:,.1f} |")
    print(f"| ratio | {peer[0] / ours[0]:.2f} | {peer[1] / ours[1]:.2f} |")


if __name__ == "__main__":
    main()
