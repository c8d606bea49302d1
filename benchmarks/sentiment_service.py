"""The sentiment service's rate with 16 clients, beside the same model's in one process.

Usage: python benchmarks/sentiment_service.py DATA
"""

import argparse
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from newsloom.sentiment import LocalScorer
from newsloom.sentiment.passages import Passage
from newsloom.service.client import RemoteScorer
from newsloom.settings import SentimentSettings

CLIENTS = 16
POSTS_PER_REQUEST = (1, 8, 64)


def local_rate(passages: list[Passage]) -> float:
    scorer = LocalScorer(SentimentSettings())
    scorer.score("en", passages[:64])
    began = time.perf_counter()
    scorer.score("en", passages)
    return len(passages) / (time.perf_counter() - began)


def service_rate(url: str, passages: list[Passage], size: int) -> float:
    requests = [passages[start : start + size] for start in range(0, len(passages), size)]

    def client(number: int) -> None:
        scorer = RemoteScorer(url)
        for request in requests[number::CLIENTS]:
            scorer.score("en", request)

    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(client, range(CLIENTS)))
    return len(passages) / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=2048)
    arguments = parser.parse_args()
    table = pl.read_ndjson(arguments.data / "sentiment/tweeteval-train.jsonl.gz")
    passages = [Passage(text) for text in table["text"].unique(maintain_order=True)]
    passages = passages[: arguments.posts]
    local = local_rate(passages)
    print(f"in one process: {local:.0f} posts/s")
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "newsloom", "sentiment", "serve", "--port", "0"]
        with subprocess.Popen([*command, "--home", home], stdout=subprocess.PIPE) as service:
            try:
                url = service.stdout.readline().decode().split()[-1]
                RemoteScorer(url).score("en", passages[:64])
                for size in POSTS_PER_REQUEST:
                    rate = service_rate(url, passages, size)
                    print(f"{CLIENTS} clients, {size} a request: {rate:.0f}/s, {rate / local:.0%}")
            finally:
                service.terminate()


if __name__ == "__main__":
    main()
