"""What has been spent on X, by day. It is kept in the store, so all processes share one cap."""

from dataclasses import dataclass
from datetime import date

from newsloom.collect.errors import SourceError
from newsloom.settings.networks import XSettings
from newsloom.store import Shelf, Store

_MILLIONTHS = 1_000_000
# Without a share of their own, a busy search would leave no money to follow deletions with.
_KEPT_FOR_RECHECKS = 0.25


@dataclass(frozen=True, slots=True)
class Reservation:
    """Money, in millionths of a dollar, that is set aside for so many posts."""

    day: date
    posts: int
    amount: int


class Spending:
    def __init__(self, store: Store, settings: XSettings) -> None:
        self._months = Shelf(store, "x-spending", dict[int, int])
        self._settings = settings

    def reserve(self, day: date, fewest: int, most: int, *, recheck: bool) -> Reservation:
        """Pays in advance for as many posts as the caps allow. Each new one brings its author."""
        price, posts = self._cost(1, users=not recheck), 0
        share = 1 if recheck else 1 - _KEPT_FOR_RECHECKS
        kept = "" if recheck else f", and {_KEPT_FOR_RECHECKS:.0%} is kept for rechecks"

        def having_paid(days: dict[int, int] | None) -> dict[int, int]:
            nonlocal posts
            days = days or {}
            caps = {
                "monthly_dollars": (self._settings.monthly_dollars, sum(days.values())),
                "daily_dollars": (self._settings.daily_dollars, days.get(day.day, 0)),
            }
            posts = most
            for name, (cap, spent) in caps.items():
                posts = min(posts, (round(cap * share * _MILLIONTHS) - spent) // price)
                if posts < fewest:
                    raise SourceError(
                        f"The spending cap on X allows no further call: ${spent / _MILLIONTHS:.2f} "
                        f"of ${cap:.2f} is spent{kept}. It is `{name}` under [collect.x]."
                    )
            return days | {day.day: days.get(day.day, 0) + posts * price}

        self._months.update(_month(day), having_paid)
        return Reservation(day, posts, posts * price)

    def settle(self, reservation: Reservation, posts: int, users: int) -> None:
        """Replaces the reservation by what the answer has cost."""
        day, change = reservation.day, self._cost(posts, users) - reservation.amount
        self._months.update(
            _month(day),
            lambda days: (days or {}) | {day.day: (days or {}).get(day.day, 0) + change},
        )

    def line(self, day: date) -> str:
        days = self._months.get(_month(day)) or {}
        today, month = days.get(day.day, 0) / _MILLIONTHS, sum(days.values()) / _MILLIONTHS
        return (
            f"Spent at most ${today:.2f} of ${self._settings.daily_dollars:.2f} today, "
            f"and ${month:.2f} of ${self._settings.monthly_dollars:.2f} this month."
        )

    def _cost(self, posts: int, users: int) -> int:
        dollars = posts * self._settings.post_dollars + users * self._settings.user_dollars
        return round(dollars * _MILLIONTHS)


def _month(day: date) -> str:
    return f"{day:%Y-%m}"
