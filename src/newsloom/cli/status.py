import json
from dataclasses import asdict

from newsloom.cli import options
from newsloom.cli.terminal import show
from newsloom.credentials import display_url

_FAILURES_SHOWN = 20


def status(as_json: options.AsJson = False, home: options.Home = None) -> None:
    """Count articles, posts, stories, and pending and failed work."""
    from newsloom.home import open_desk

    with open_desk(home) as desk:
        sources = desk.store.sources()
        counts = asdict(desk.store.counts()) | {"sources": len(sources)}
        failures = desk.store.failures(_FAILURES_SHOWN)
    if as_json:
        show(json.dumps(counts))
        return
    show(f"{'home':<10}{desk.home}")
    for name, number in counts.items():
        show(f"{name:<10}{number:,}")
    for source in sources:
        show(f"  {display_url(source.url)}  {source.error or ''}".rstrip())
    for failure in failures:
        show(f"The {failure.kind} {failure.id} failed at {failure.stage}: {failure.error}")
    if failures:
        show("`newsloom retry` analyses what failed again.")
