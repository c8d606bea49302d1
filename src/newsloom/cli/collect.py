import typer

from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.terminal import count, show, tell


def collect(home: options.Home = None) -> None:
    """Poll every source once, and analyse what came. Fails only if every source does."""
    from newsloom.collect import PollOutcome, collect_once
    from newsloom.credentials import display_url
    from newsloom.home import open_desk

    def report(outcome: PollOutcome) -> None:
        url = display_url(outcome.source.url)
        if outcome.error:
            tell(f"{url} failed: {outcome.error}")
        else:
            show(f"{url}: {count(outcome.new, 'new article')}")

    with open_desk(home) as desk:
        outcomes = collect_once(desk.store, desk.settings.collect, report)
        if not outcomes:
            tell("There are no sources yet. Add one with `newsloom add URL`.")
        analyse(desk)
    if outcomes and all(outcome.error for outcome in outcomes):
        raise typer.Exit(1)
