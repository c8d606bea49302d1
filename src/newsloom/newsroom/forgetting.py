"""The newsroom's notes that go when their story expires. Past alerts stay."""

from newsloom.newsroom.alerter import LAST_ALERTS_SHELF
from newsloom.newsroom.lineage import ABSORBED_SHELF, ANCHORS_SHELF
from newsloom.newsroom.marks import MARKS_SHELF

# Each is keyed by the id of a story, or of one of its articles.
STORY_SHELVES = (MARKS_SHELF, LAST_ALERTS_SHELF, ABSORBED_SHELF, ANCHORS_SHELF)
