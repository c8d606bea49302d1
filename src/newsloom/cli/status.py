import json
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import get_args

from newsloom.cli import options
from newsloom.cli.terminal import count, show
from newsloom.credentials import display_url

_FAILURES_SHOWN = 20


def status(as_json: options.AsJson = False, home: options.Home = None) -> None:
    """Count articles, posts and stories, and show waiting work, failures and duties."""
    from newsloom.home import existing_home, open_desk
    from newsloom.pipeline.lease import holder_of
    from newsloom.store import Duty

    with open_desk(existing_home(home)) as desk:
        store = desk.store
        sources = store.sources()
        counts = asdict(store.counts()) | {"sources": len(sources)}
        queues, failures = store.queue_depths(), store.failures(_FAILURES_SHOWN)
        duties = {duty: holder_of(store, duty) for duty in get_args(Duty)}
    if as_json:
        lists = {"queues": list(map(asdict, queues)), "failures": list(map(asdict, failures))}
        show(json.dumps(counts | lists | {"duties": duties}, default=datetime.isoformat))
        return
    show(f"{'home':<10}{desk.home}")
    for name, number in counts.items():
        show(f"{name:<10}{number:,}")
    for source in sources:
        show(f"  {display_url(source.url)}  {source.error or ''}".rstrip())
    if queues:
        show("queues")
    for queue in queues:
        age = timedelta(seconds=max(0, round((datetime.now(UTC) - queue.oldest).total_seconds())))
        show(f"  {queue.stage:<11}{count(queue.waiting, queue.kind)}, the oldest seen {age} ago")
    if any(duties.values()):
        show("duties")
        for duty, holder in duties.items():
            host, _, process = (holder or "").rpartition(" ")
            show(f"  {duty:<11}{f'process {process} on {host}' if holder else 'no one'}")
    for failure in failures:
        show(f"The {failure.kind} {failure.id} failed at {failure.stage}: {failure.error}")
    if failures:
        show("`newsloom retry` analyses what failed again.")
