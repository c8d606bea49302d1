"""A desk driven from Python: tables in, stories and data frames out."""

import warnings
import weakref
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import polars as pl

from newsloom.errors import NewsloomError
from newsloom.export import table_of
from newsloom.home import open_desk
from newsloom.library.frames import to_frame
from newsloom.library.inputs import Input, as_file, in_python_terms
from newsloom.pipeline.intake import Imported, import_files
from newsloom.pipeline.runner import Runner
from newsloom.records import Article, ItemId, Kind, Post, Story, StoryId
from newsloom.settings import Settings
from newsloom.tables import ReadOptions, Refusal

_REFUSALS_SHOWN = 3


class News:
    """Articles and posts, analysed as `newsloom import` does it.

    They are kept in a temporary folder until this object goes or, given a `home`, in the desk
    there. `settings` take the place of the desk's own.
    """

    def __init__(
        self, *, home: str | PathLike[str] | None = None, settings: Settings | None = None
    ) -> None:
        with ExitStack() as opened:
            folder = opened.enter_context(TemporaryDirectory()) if home is None else home
            desk = opened.enter_context(open_desk(Path(folder), isolated=home is None))
            weakref.finalize(self, opened.pop_all().close)
        self._store = desk.store
        self._settings = settings or desk.settings

    def __repr__(self) -> str:
        counts = self._store.counts()
        return f"<News: articles {counts.articles}, posts {counts.posts}, stories {counts.stories}>"

    def add_articles(self, table: Input, **options: Any) -> Imported:
        """Analyse the articles of a file, a pandas or Polars frame, or a list of dicts or strings.

        The options are `columns`, as in `{"text": "msg"}`, `date_order` (`"dmy"` or `"mdy"`),
        `timezone`, `encoding` and `sheet`. Rows that cannot be used are left out, with a warning.
        """
        return self._add(table, "article", ReadOptions(**options))

    def add_posts(self, table: Input, **options: Any) -> Imported:
        """Link posts to their stories, and score their tone. Takes what `add_articles` does."""
        return self._add(table, "post", ReadOptions(**options))

    def stories(self) -> list[Story]:
        """The biggest first: by publishers, and then by articles."""
        return sorted(self._store.all_stories(), key=lambda story: story.size, reverse=True)

    def articles(self, story: Story | StoryId | None = None) -> list[Article]:
        """A story's articles, or all, in order of time."""
        return self._store.articles(self._ids("article", story))

    def posts(self, story: Story | StoryId | None = None) -> list[Post]:
        """A story's posts, or all with the unlinked ones, in order of time."""
        return self._store.posts(self._ids("post", story))

    def frame(self, what: Literal["stories", "articles", "posts"]) -> pl.DataFrame:
        """What `newsloom export` writes, as a Polars frame."""
        if what not in ("stories", "articles", "posts"):
            raise NewsloomError(f"There is no frame {what!r}. Ask for stories, articles or posts.")
        return to_frame(*table_of(what, self._store))

    @cached_property
    def _runner(self) -> Runner:
        return Runner(self._store, self._settings)

    def _add(self, table: Input, kind: Kind, options: ReadOptions) -> Imported:
        if options.date_order not in (None, "dmy", "mdy"):
            raise NewsloomError(f'date_order must be "dmy" or "mdy", not {options.date_order!r}.')
        refusals: list[Refusal] = []
        guesses: list[str] = []
        options = replace(options, on_guess=guesses.append)
        with as_file(table, kind) as file:
            try:
                imported = import_files(
                    [file], self._store, on_refusal=refusals.append, kind=kind, options=options
                )
            except NewsloomError as error:
                raise type(error)(in_python_terms(str(error))) from None
        self._runner.drain()
        if guesses:
            _warn(*guesses)
        if refusals:
            _warn(f"Rows left out: {len(refusals):,}.", *map(str, refusals[:_REFUSALS_SHOWN]))
        if failures := self._store.failures(_REFUSALS_SHOWN):
            failed = self._store.counts().failed
            _warn(f"Items not analysed: {failed:,}.", *(each.error for each in failures))
        return imported

    def _ids(self, kind: Kind, story: Story | StoryId | None) -> list[ItemId]:
        if story is None:
            return list(self._store.item_ids(kind))
        current = self._store.resolve(story.id if isinstance(story, Story) else story)
        if current is None:
            raise NewsloomError(f"There is no story {story!r:.60}. `stories()` lists them.")
        return self._store.members(current, kind)


def _warn(*lines: str) -> None:
    warnings.warn(in_python_terms("\n  ".join(lines)), stacklevel=4)
