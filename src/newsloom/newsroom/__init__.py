"""The editors' own work: marks, what each has seen, our publishers, watchlists and alerts."""

from newsloom.newsroom.alerter import Alerter
from newsloom.newsroom.alerts import Alert, AlertLog, Link
from newsloom.newsroom.arrivals import Arrivals
from newsloom.newsroom.atom import atom_feed
from newsloom.newsroom.courier import DeliveryStatus, delivery_statuses
from newsloom.newsroom.forgetting import STORY_SHELVES
from newsloom.newsroom.marks import Claim, ClaimedError, Marks, MarksError, StoryMarks
from newsloom.newsroom.ours import OurPublishers, PublishersError, Standing, standing
from newsloom.newsroom.rules import Rule, WatchlistError
from newsloom.newsroom.seen import Novelty, Seen
from newsloom.newsroom.watchlists import Match, Preview, Watchlist, Watchlists

__all__ = [
    "STORY_SHELVES",
    "Alert",
    "AlertLog",
    "Alerter",
    "Arrivals",
    "Claim",
    "ClaimedError",
    "DeliveryStatus",
    "Link",
    "Marks",
    "MarksError",
    "Match",
    "Novelty",
    "OurPublishers",
    "Preview",
    "PublishersError",
    "Rule",
    "Seen",
    "Standing",
    "StoryMarks",
    "Watchlist",
    "WatchlistError",
    "Watchlists",
    "atom_feed",
    "delivery_statuses",
    "standing",
]
