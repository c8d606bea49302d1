"""Brings each destination up to date with the log of alerts, at its own pace."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from newsloom.newsroom.alerts import AlertLog
from newsloom.newsroom.destinations import Destination, destination_key
from newsloom.newsroom.messages import Message, digest_message, single_message
from newsloom.settings import AlertSettings
from newsloom.store import Shelf, Store

_MOST_SENT_SINGLY = 5
_ALERTS_IN_A_DIGEST = 10
_PAUSE_IN_A_FLOOD = timedelta(minutes=10)
_FIRST_RETRY = timedelta(seconds=15)
_DOUBLINGS = 6
_HOUR = timedelta(hours=1)

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class DeliveryStatus:
    """`name` is the service and its place in the settings, never the URL."""

    name: str
    waiting: int
    failures: int
    not_before: datetime | None


@dataclass(frozen=True, slots=True)
class _Delivery:
    """`delivered` is an alert's number, and `sent` has the times of the last hour's messages."""

    name: str
    delivered: int
    failures: int = 0
    not_before: datetime | None = None
    sent: tuple[datetime, ...] = ()


class Courier:
    def __init__(self, store: Store, settings: AlertSettings, desk_url: str) -> None:
        self._shelf = _deliveries(store)
        self._alerts = AlertLog(store)
        self._desk_url = desk_url
        self._messages_per_hour = settings.messages_per_hour
        destinations = (Destination(url, n) for n, url in enumerate(settings.destinations, 1))
        self._destinations = {destination.key: destination for destination in destinations}
        for key, destination in self._destinations.items():
            # A new destination is not sent the alerts from before its time.
            self._shelf.add(key, _Delivery(destination.name, self._alerts.count()))

    def deliver(self, now: datetime) -> bool:
        """Try at most one message for each destination, and say whether any was due."""
        latest = self._alerts.count()
        due = {
            key: delivery
            for key, delivery in self._shelf.get_many(self._destinations).items()
            if delivery.delivered < latest and now >= (delivery.not_before or now)
        }
        for key, delivery in due.items():
            self._shelf.put(key, self._attempt(self._destinations[key], delivery, now))
        return bool(due)

    def _attempt(self, destination: Destination, delivery: _Delivery, now: datetime) -> _Delivery:
        sent = tuple(time for time in delivery.sent if now - time < _HOUR)
        message, delivered = self._next_message(delivery.delivered, len(sent))
        if not destination.send(message):
            wait = _FIRST_RETRY * 2 ** min(delivery.failures, _DOUBLINGS)
            _log.warning("%s did not take an alert. Trying again in %s.", destination.name, wait)
            return replace(delivery, failures=delivery.failures + 1, not_before=now + wait)
        sent += (now,)
        pause = now + _PAUSE_IN_A_FLOOD if len(sent) >= self._messages_per_hour else None
        return _Delivery(destination.name, delivered, not_before=pause, sent=sent)

    def _next_message(self, delivered: int, sent_this_hour: int) -> tuple[Message, int]:
        """With the number of the last alert that it stands for."""
        latest = self._alerts.latest(_ALERTS_IN_A_DIGEST)
        waiting = [alert for alert in latest if alert.number > delivered]
        allowance = min(_MOST_SENT_SINGLY, self._messages_per_hour - sent_this_hour)
        if len(waiting) <= max(1, allowance):
            return single_message(waiting[-1], self._desk_url), waiting[-1].number
        newest = waiting[0].number
        return digest_message(waiting, newest - delivered, self._desk_url), newest


def delivery_statuses(store: Store, settings: AlertSettings) -> list[DeliveryStatus]:
    keys = [destination_key(url) for url in settings.destinations]
    stored, latest = _deliveries(store).get_many(keys), AlertLog(store).count()
    return [
        DeliveryStatus(each.name, latest - each.delivered, each.failures, each.not_before)
        for key in keys
        if (each := stored.get(key))
    ]


def _deliveries(store: Store) -> Shelf[_Delivery]:
    return Shelf(store, "deliveries", _Delivery)
