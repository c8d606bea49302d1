"""Articles a second for the stories stage alone, encoder included, beside the assembly."""

import argparse
from pathlib import Path
from time import perf_counter

from benchmarks.stories import assembly
from newsloom.settings import ENGLISH_ENCODER
from newsloom.stories import Loom
from newsloom.text.encoder import Encoder
from newsloom.text.word_vectors import encoder_word_vectors
from training.stories.corpus import read_labelled

_WARM_UP = 20


def main(data: Path) -> None:
    rows = read_labelled(data / "stories/allsides.jsonl.gz")
    articles = sorted((row.item for row in rows), key=lambda article: article.time)
    word_vectors = encoder_word_vectors(Encoder(ENGLISH_ENCODER))
    contestants = {
        "assembly": lambda batch: assembly.weave(batch, word_vectors),
        "learned": Loom().add,
    }
    rates = {}
    for name, weave in contestants.items():
        weave(articles[:_WARM_UP])
        began = perf_counter()
        weave(articles[_WARM_UP:])
        rates[name] = (len(articles) - _WARM_UP) / (perf_counter() - began)
        print(
            f"{name:<10}{rates[name]:6.0f} articles/s, {rates[name] / rates['assembly']:.1f} times"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
