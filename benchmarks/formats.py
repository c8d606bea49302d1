"""Reads every saved feed, page, sitemap, archive, OPML list and network's answer.

python -m benchmarks.formats DATA_FOLDER

Each goes into an empty store, twice, and what came of it is printed.
Nothing is fetched. An unexplained error ends the run.
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from newsloom.collect import add_opml
from newsloom.errors import NewsloomError
from newsloom.pipeline.intake import import_files
from newsloom.store import Store
from newsloom.store.sqlite import SqliteStore


def read(path: Path, store: Store) -> tuple[int, int]:
    """How many items or sources were new, and how many refused."""
    if path.suffix == ".opml":
        added = add_opml(store, path.read_bytes(), path.name)
        return len(added.new), len(added.refused)
    imported = import_files([path], store)
    return imported.new, imported.refused


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds formats/")
    files = sorted((parser.parse_args().data / "formats").rglob("*/*.*"))
    totals: Counter[tuple[str, str]] = Counter()
    for path in files:
        folder = path.parent.name
        if path.name in ("gold.jsonl", "SOURCES.md"):
            continue
        with TemporaryDirectory() as home, closing(SqliteStore(Path(home, "news.db"))) as store:
            try:
                (new, refused), (again, _) = read(path, store), read(path, store)
            except NewsloomError as error:
                totals[folder, "files with a message"] += 1
                print(f"{folder}/{path.name}: {error}")
                continue
        totals.update({(folder, "files read"): 1, (folder, "items"): new})
        print(f"{folder}/{path.name}: {new} new, {refused} refused, {again} new the second time")
    for (folder, what), number in sorted(totals.items()):
        print(f"{folder:<12}{number:>5} {what}")


if __name__ == "__main__":
    main()
