"""Story phrases beside their peers, and the aggregator's cost as a story grows.

    python -m benchmarks.phrases quality DATA    needs nltk, yake, spaCy and en_core_web_sm
    python -m benchmarks.phrases cost DATA

Both put articles into given stories in a real store, and run the desk's own stage and aggregator.
"""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import polars as pl

from newsloom.phrases import PhraseReader
from newsloom.pipeline.aggregator import Aggregator
from newsloom.pipeline.stages import Stages
from newsloom.records import Article, Moment, Placement, StoryId
from newsloom.sentiment import LocalScorer
from newsloom.settings import PhraseMethod, Settings
from newsloom.store import Store, Update
from newsloom.store.sqlite import SqliteStore
from newsloom.stories.sketch import Sketcher
from training.stories.corpus import read_labelled, read_rows

TOP = 10
SIZES = (20, 2_000)
TIMED_ARTICLES = 40

Stories = Mapping[StoryId, Sequence[Article]]
Phrases = dict[StoryId, Sequence[str]]


class Desk:
    """The pipeline without its story writer: it is told where each article belongs."""

    def __init__(self, store: Store, settings: Settings) -> None:
        reader = PhraseReader(settings)
        self.store = store
        self.aggregator = Aggregator(store, reader)
        self._stages = Stages(
            store, Sketcher(settings.stories), reader, LocalScorer(settings.sentiment)
        )

    def place(self, story: StoryId, articles: Sequence[Article]) -> None:
        ids = [article.id for article in articles]
        self.store.add(articles)
        self.store.advance("sketch", [Update(id, {}, "phrases") for id in ids])
        self._stages.tag_articles(ids)
        placement = Placement(story, "editor")
        self.store.advance("stories", [Update(id, {"placement": placement}, None) for id in ids])


@contextmanager
def open_desk(method: PhraseMethod | None = None) -> Iterator[Desk]:
    with TemporaryDirectory() as home, closing(SqliteStore(Path(home) / "desk.db")) as store:
        yield Desk(store, Settings().with_phrase_method(method))


def desk_phrases(stories: Stories, method: PhraseMethod | None = None) -> Phrases:
    with open_desk(method) as desk:
        for story, articles in stories.items():
            desk.place(story, articles)
        while desk.aggregator.catch_up():
            pass
        return {story.id: story.phrases for story in desk.store.all_stories()}


def counted_noun_phrases(stories: Stories) -> Phrases:
    """spaCy's noun chunks in the full texts, without stop words at their start, by frequency."""
    import spacy

    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    found: Phrases = {}
    for story, articles in stories.items():
        counts: Counter[str] = Counter()
        forms: dict[str, str] = {}
        for doc in pipeline.pipe(f"{article.title}\n{article.text}" for article in articles):
            for chunk in doc.noun_chunks:
                start = next((t.i for t in chunk if not (t.is_stop or t.is_punct)), chunk.end)
                if chunk.end - start > 1:
                    form = doc[start : chunk.end].text
                    counts[forms.setdefault(stemmed(form), form)] += 1
        found[story] = [form for form, _ in counts.most_common(TOP)]
    return found


def yake_phrases(stories: Stories) -> Phrases:
    """YAKE with its defaults, on each story's full texts run together."""
    import yake

    extractor = yake.KeywordExtractor(lan="en", top=TOP)
    return {
        story: [
            phrase
            for phrase, _ in extractor.extract_keywords(
                "\n".join(f"{article.title}\n{article.text}" for article in articles)
            )
        ]
        for story, articles in stories.items()
    }


def stemmed(phrase: str) -> str:
    from nltk.stem import PorterStemmer

    return " ".join(map(PorterStemmer().stem, re.findall(r"\w+", phrase.lower())))


def precision(found: Sequence[str], gold: Sequence[Sequence[str]]) -> float:
    """A gold phrase is a list of spellings, and is credited once. An empty place is a miss."""
    gold_of = {stemmed(spelling): n for n, spellings in enumerate(gold) for spelling in spellings}
    return len({gold_of[key] for key in map(stemmed, found[:TOP]) if key in gold_of}) / TOP


def quality(data: Path) -> None:
    stories = defaultdict(list)
    for row in read_labelled(data / "phrases" / "duc-articles.jsonl.gz"):
        stories[row.story].append(row.item)
    table = pl.read_ndjson(data / "phrases" / "duc-stories.jsonl.gz")
    gold = dict(table.select("story", "keyphrases").iter_rows())
    methods: dict[str, Callable[[Stories], Phrases]] = {
        "newsloom": desk_phrases,
        "newsloom, paper": lambda stories: desk_phrases(stories, "paper"),
        "noun-phrase counting": counted_noun_phrases,
        "YAKE": yake_phrases,
    }
    print(f"Precision at {TOP}, mean of {len(gold)} stories")
    for name, method in methods.items():
        found = method(stories)
        print(f"{name:22} {mean(precision(found[story], gold[story]) for story in gold):.3f}")


def cost(data: Path) -> None:
    """All articles bear one day's date, so that every publisher is tied for the first report."""
    rows = read_rows(data / "load" / "articles.jsonl.gz", "article")
    day = Moment(datetime(2020, 1, 1, tzinfo=UTC), "day")
    articles = [replace(row.item, published=day) for row in rows[: max(SIZES) + TIMED_ARTICLES]]
    own_publishers = [replace(a, publisher=f"Publisher {n}") for n, a in enumerate(articles)]
    for label, pool in (("real publishers", articles), ("a publisher each", own_publishers)):
        for size in SIZES:
            with open_desk() as desk:
                desk.place("story", pool[:size])
                desk.aggregator.catch_up()
                spent = []
                for article in pool[-TIMED_ARTICLES:]:
                    desk.place("story", [article])
                    started = time.process_time()
                    desk.aggregator.catch_up()
                    spent.append(time.process_time() - started)
                ((_, tally),) = desk.store.hottest_tallies(1)
            print(
                f"{label:17} story of {size:5,}: {1000 * median(spent):5.1f} ms a new article, "
                f"tally of {len(tally) / 1000:.0f} kB"
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["quality", "cost"])
    parser.add_argument("data", type=Path, help="the folder of public data")
    arguments = parser.parse_args()
    (quality if arguments.measure == "quality" else cost)(arguments.data)


if __name__ == "__main__":
    main()
