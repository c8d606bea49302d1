"""The `moods` commands on this machine's cores."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from newsloom.cli.moods.engines import prediction_fields
from newsloom.cli.moods.rows import read_labelled, read_texts
from newsloom.moods import LabelSet, Method
from newsloom.moods.cross_validation import cross_validate
from newsloom.moods.explanation import explain
from newsloom.moods.labelling import label_posts
from newsloom.moods.model import train_prepared
from newsloom.moods.scores import Scores
from newsloom.moods.storage import check_folder, load_model, save_model
from newsloom.tables import ReadOptions, write_table

_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True, slots=True)
class LocalEngine:
    reading: ReadOptions

    validate = staticmethod(cross_validate)

    def label(self, file: str, labels: LabelSet, balance: bool, out: str | None) -> dict[str, int]:
        ids: list[str] = []

        def texts() -> Iterator[str]:
            for post, text in read_texts(Path(file), self.reading):
                ids.append(post)
                yield text

        found = label_posts(texts(), labels, balance=balance)
        rows = ({"id": ids[row["row"]], **row} for row in found.iter_rows(named=True))
        write_table(rows, sys.stdout, "jsonl", ["id", "text", "label"])
        return Counter(found["label"])

    def train(self, file: str, method: Method, markers: LabelSet, out: str) -> tuple[int, int]:
        check_folder(Path(out))
        model = train_prepared(*read_labelled(Path(file), self.reading, markers), method, markers)
        save_model(model, Path(out))
        return len(model.examples), len(model.labels)

    def predict(self, file: str, model: str, shown: int, out: str | None) -> None:
        loaded, rows = load_model(Path(model)), read_texts(Path(file), self.reading)
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            ids, texts = zip(*batch, strict=True)
            if shown:
                found = [asdict(explanation) for explanation in explain(loaded, texts, shown)]
            else:
                found = [{"label": label} for label in loaded.predict(texts)]
            results = ({"id": post, **each} for post, each in zip(ids, found, strict=True))
            write_table(results, sys.stdout, "jsonl", prediction_fields(shown))

    def evaluate(self, file: str, method: Method, markers: LabelSet, folds: int) -> Scores:
        return cross_validate(*read_labelled(Path(file), self.reading, markers), method, folds)[0]
