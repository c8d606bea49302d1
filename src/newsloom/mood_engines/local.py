"""The engine on this machine's cores."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec

from newsloom.mood_engines.output import LABEL_COLUMNS, Output, prediction_columns
from newsloom.mood_engines.reader import Reader
from newsloom.moods import LabelSet, Method, MoodError, Scores, explain, label_posts
from newsloom.moods.evaluation.cross_validation import cross_validate
from newsloom.moods.model import train_prepared
from newsloom.moods.storage import check_folder, load_model, save_model

_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True, slots=True)
class LocalEngine:
    reader: Reader

    validate = staticmethod(cross_validate)

    def label(
        self, file: str, labels: LabelSet, balance: bool, output: Output
    ) -> tuple[int, Mapping[str, int]]:
        _refuse_folder(output)
        ids: list[str] = []

        def texts() -> Iterator[str]:
            for post, text in self.reader.texts(Path(file)):
                ids.append(post)
                yield text

        found = label_posts(texts(), labels, balance=balance)
        rows = ({"id": ids[row["row"]], **row} for row in found.iter_rows(named=True))
        output.write(rows, LABEL_COLUMNS)
        return len(ids), Counter(found["label"])

    def train(self, file: str, method: Method, markers: LabelSet, out: str) -> tuple[int, int]:
        check_folder(Path(out))
        model = train_prepared(*self.reader.labelled(Path(file), markers), method, markers)
        save_model(model, out)
        return len(model.examples), len(model.labels)

    def predict(self, file: str, model: str, with_text: bool, shown: int, output: Output) -> None:
        _refuse_folder(output)
        loaded, rows = load_model(model), self.reader.texts(Path(file))

        def results() -> Iterator[dict[str, object]]:
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                texts = [text for _, text in batch]
                if shown:
                    found = msgspec.to_builtins(explain(loaded, texts, shown))
                else:
                    found = [{"label": label} for label in loaded.predict(texts)]
                for (post, text), each in zip(batch, found, strict=True):
                    yield {"id": post, "text": text, **each}

        output.write(results(), prediction_columns(with_text, shown))

    def evaluate(self, file: str, method: Method, markers: LabelSet, folds: int) -> Scores:
        return cross_validate(*self.reader.labelled(Path(file), markers), method, folds)[0]


def _refuse_folder(output: Output) -> None:
    if output.folder:
        raise MoodError(f"--out is for Spark. Write > {output.folder}, or add --engine spark.")
