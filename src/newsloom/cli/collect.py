from collections import Counter
from typing import TYPE_CHECKING

import typer

from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.terminal import count, show, tell
from newsloom.credentials import display_url

if TYPE_CHECKING:
    from newsloom.collect import PollOutcome
    from newsloom.collect.networks.lookups import Lookup


def collect(home: options.Home = None) -> None:
    """Poll every source once, look up rising stories' discussion, and analyse what came.

    Fails only if every source does.
    """
    from newsloom.collect import collect_once, follow_up_once
    from newsloom.home import open_desk
    from newsloom.pipeline.lease import seized

    with open_desk(home) as desk:
        settings, keep_days = desk.settings.collect, desk.settings.operations.keep_days
        with seized(desk.store, "collect") as store:
            outcomes = collect_once(store, settings, _report_poll, keep_days=keep_days)
        if not outcomes:
            tell("There are no sources yet. Add one with `newsloom add URL`.")
        analyse(desk)
        with seized(desk.store, "collect") as store:
            found = follow_up_once(store, settings, keep_days=keep_days)
        for network, lookups in found.items():
            _report_lookups(network, lookups)
        if desk.store.pending():
            analyse(desk)
    if outcomes and all(outcome.error for outcome in outcomes):
        raise typer.Exit(1)


def _report_poll(outcome: "PollOutcome") -> None:
    source, url = outcome.source, display_url(outcome.source.url)
    if outcome.error:
        tell(f"{url} {'is paused' if source.rests_until else 'failed'}: {outcome.error}")
    else:
        show(f"{url}: {count(outcome.new, 'new post' if source.target else 'new article')}")
    if outcome.delayed:
        tell(
            f"{url}: a Crawl-delay holds back {count(outcome.delayed.count, 'page')}. "
            "Each `collect` reads a few more, and `serve` reads them all at the site's pace."
        )


def _report_lookups(network: str, lookups: "list[Lookup]") -> None:
    if answered := [lookup for lookup in lookups if not lookup.is_unavailable]:
        posts = count(sum(lookup.found for lookup in answered), "post")
        show(f"{network}: {posts} on {count(len(answered), 'rising story', 'rising stories')}")
    problems = Counter(lookup.problem for lookup in lookups if lookup.is_unavailable)
    for problem, stories in problems.items():
        tell(f"{network} is unavailable for {count(stories, 'story', 'stories')}: {problem}")
