"""The store in MongoDB, on a lone server or a replica set. It needs the `cluster` extra."""

from newsloom.store.mongo.documents import MongoDocuments
from newsloom.store.mongo.dumps import MongoDumps
from newsloom.store.mongo.expiry import MongoExpiry
from newsloom.store.mongo.items import MongoItems
from newsloom.store.mongo.leases import MongoLeases
from newsloom.store.mongo.search import MongoSearch
from newsloom.store.mongo.sources import MongoSources
from newsloom.store.mongo.stories import MongoStories
from newsloom.store.mongo.work import MongoWork
from newsloom.store.mongo.writer import MongoWriter


class MongoStore(
    MongoItems,
    MongoSearch,
    MongoWork,
    MongoLeases,
    MongoWriter,
    MongoStories,
    MongoDumps,
    MongoSources,
    MongoDocuments,
    MongoExpiry,
):
    """Keeps the contract of `newsloom.store.Store`."""
