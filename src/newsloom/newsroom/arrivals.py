"""How many stories are new or have grown since a page was drawn."""

import threading
from collections import OrderedDict
from itertools import islice, takewhile

from newsloom.records import Story
from newsloom.store import Store

_STORIES_AT_ONCE = 300
_STORIES_REMEMBERED = 20_000


class Arrivals:
    """One serves all the pages of a process, so each saving of a story is read once.

    A story is also saved for a new post, which is not growth. Telling the two apart takes its size
    before, and that is kept in memory.
    """

    MOST = 99

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._first = self._serial = store.last_serial()
        hottest = store.stories("heat", _STORIES_AT_ONCE)
        self._began = max((story.collected for story in hottest if story.collected), default=None)
        # Each story's articles and the serial number of its last growth, in order of that.
        self._growth = OrderedDict((story.id, (story.articles, 0)) for story in hottest)

    def serial(self) -> int:
        """Ask before reading a page's stories, and give it to `count` later."""
        return self._store.last_serial()

    def count(self, serial: int) -> int:
        """At most `MOST`. For a page from before this process began, any change counts."""
        if serial < self._first:
            return len(self._store.saved_stories(max(serial, 0), self.MOST))
        with self._lock:
            self._catch_up()
            latest = islice(reversed(self._growth.values()), self.MOST)
            return sum(1 for _ in takewhile(lambda growth: growth[1] > serial, latest))

    def _catch_up(self) -> None:
        latest = self._store.last_serial()
        if latest == self._serial:
            return
        # An import saves more stories than a request has time to read, so the latest stand for all.
        start = max(self._serial, latest - _STORIES_AT_ONCE)
        for serial, story in self._store.saved_stories(start, _STORIES_AT_ONCE):
            self._note(story, serial)
        self._serial = latest
        while len(self._growth) > _STORIES_REMEMBERED:
            self._growth.popitem(last=False)

    def _note(self, story: Story, serial: int) -> None:
        articles, grown = self._growth.get(story.id, (0, 0))
        if story.articles <= articles:
            self._growth[story.id] = (story.articles, grown)
        elif articles or self._may_be_new(story):
            self._growth[story.id] = (story.articles, serial)
            self._growth.move_to_end(story.id)

    def _may_be_new(self, story: Story) -> bool:
        return not (story.collected and self._began) or story.collected >= self._began
