"""Waiting, with a progress bar, until everything is analysed."""

from typing import TYPE_CHECKING

from newsloom.cli.terminal import count, progress_bars, tell

if TYPE_CHECKING:
    from newsloom.home import Desk


def analyse(desk: "Desk") -> None:
    if pending := desk.store.pending():
        from newsloom.pipeline.runner import Runner

        with progress_bars() as bars:
            bar = bars.add_task("Analysing", total=pending)
            Runner(desk.store, desk.settings).drain(
                lambda left: bars.update(bar, completed=max(0, pending - left))
            )
    counts = desk.store.counts()
    tell(
        f"The desk has {count(counts.articles, 'article')} and {count(counts.posts, 'post')} "
        f"in {count(counts.stories, 'story', 'stories')}."
    )
    if counts.failed:
        tell(f"{count(counts.failed, 'item')} could not be analysed: see `newsloom status`.")
