"""Key phrases and entities, of an article and of a story. See docs/phrases.md."""

from newsloom.phrases.background import Background
from newsloom.phrases.counts import PhraseCounts
from newsloom.phrases.entities import EntityCounts
from newsloom.phrases.reader import PhraseReader
from newsloom.phrases.tags import Tags, unpack_tags

__all__ = ["Background", "EntityCounts", "PhraseCounts", "PhraseReader", "Tags", "unpack_tags"]
