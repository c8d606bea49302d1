"""What all the requests to one desk share."""

from newsloom.accounts import Accounts
from newsloom.newsroom import AlertLog, Arrivals, Marks, OurPublishers, Seen, Watchlists
from newsloom.settings import Settings
from newsloom.store import Store
from newsloom.web.uploads import Uploads


class Services:
    def __init__(
        self, store: Store, settings: Settings, *, needs_login: bool, notice: str | None
    ) -> None:
        self.store = store
        self.settings = settings
        self.needs_login = needs_login
        self.notice = notice
        self.accounts = Accounts(store)
        self.alerts = AlertLog(store)
        self.arrivals = Arrivals(store)
        self.marks = Marks(store)
        self.ours = OurPublishers(store)
        self.seen = Seen(store)
        self.uploads = Uploads(store)
        self.watchlists = Watchlists(store)
