"""Waiting, with a progress bar, until everything is analysed."""

from typing import TYPE_CHECKING

from newsloom.cli.terminal import count, progress_bars, tell

if TYPE_CHECKING:
    from newsloom.home import Desk


def finish(desk: "Desk") -> None:
    from newsloom.operations.brokers import finish_work

    pending = desk.store.pending()
    with progress_bars() as bars:
        bar = bars.add_task("Analysing", total=pending or None)
        finish_work(
            desk,
            lambda left: bars.update(bar, completed=max(0, pending - left)),
            lambda reason: tell(f"{reason} Waiting; the work is stored, so Ctrl-C loses none."),
        )


def analyse(desk: "Desk") -> None:
    if desk.store.pending():
        finish(desk)
    counts = desk.store.counts()
    tell(
        f"The desk has {count(counts.articles, 'article')} and {count(counts.posts, 'post')} "
        f"in {count(counts.stories, 'story', 'stories')}."
    )
    if counts.failed:
        tell(f"{count(counts.failed, 'item')} could not be analysed: see `newsloom status`.")
