"""What a command does about the work that it has stored, with a broker and without one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from newsloom.home import Desk

if TYPE_CHECKING:
    from newsloom.pipeline.cluster.broker import Broker


def broker_of(desk: Desk) -> "Broker | None":
    url = desk.settings.broker.get_secret_value().strip() if desk.settings.broker else ""
    if not url:
        return None
    from newsloom.pipeline.cluster.broker import Broker, broker_url

    return Broker(broker_url(url), desk.store)


def finish_work(
    desk: Desk, on_progress: Callable[[int], None], on_hindrance: Callable[[str], None]
) -> None:
    """Wait for the workers, or with no broker, do what is pending."""
    if broker := broker_of(desk):
        from newsloom.pipeline.cluster.waiting import wait_for_workers

        wait_for_workers(broker, on_progress, on_hindrance)
    else:
        from newsloom.pipeline.runner import Runner

        Runner(desk.store, desk.settings).drain(on_progress)
