from datetime import UTC, datetime

import pytest

from newsloom.tables import ReadOptions, Refusal, read_items


@pytest.fixture
def save(tmp_path):
    def save(content, name="news.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


class Outcome:
    """All that reading one file of items gave."""

    def __init__(self, path, kind=None, also=(), **options):
        now = datetime(2025, 1, 1, tzinfo=UTC)
        table = read_items(
            path, kind=kind, first_seen=now, options=ReadOptions(**options), also=also
        )
        entries = list(table)
        self.kind = table.kind
        self.refusals = [entry for entry in entries if isinstance(entry, Refusal)]
        self.rows = [entry for entry in entries if not isinstance(entry, Refusal)]
        self.items = [row.item for row in self.rows]
        self.texts = [item.text for item in self.items]
        self.lines = [row.line for row in self.rows]
        self.refused_lines = [refusal.line for refusal in self.refusals]
        self.dates = [item.published and item.published.isoformat() for item in self.items]


@pytest.fixture
def read(save):
    def read(content, name="news.csv", **arguments):
        return Outcome(save(content, name), **arguments)

    return read
