"""Distant supervision on Spark."""

from typing import Any

from pyspark import RDD, StorageLevel
from pyspark.sql import Window
from pyspark.sql import functions as sql

from newsloom.moods.labelling import label_batch
from newsloom.moods.labels import LabelSet
from newsloom.moods.spark.files import PostTable

_FIELDS = {
    "row": "long",
    "fingerprint": "long",
    "id": "string",
    "text": "string",
    "label": "string",
}


def label_posts(table: PostTable, labels: LabelSet, *, balance: bool) -> RDD[dict[str, Any]]:
    """The `id`, `text` and `label` of the posts that the local engine keeps, in order."""
    rows = table.batches().flatMap(lambda batch: label_batch(batch, labels).select(*_FIELDS).rows())
    schema = ", ".join(map(" ".join, _FIELDS.items()))
    found = table.frame.sparkSession.createDataFrame(rows, schema, verifySchema=False)
    place = sql.row_number().over(Window.partitionBy("fingerprint").orderBy("row"))
    found = found.withColumn("place", place).where("place = 1").persist(StorageLevel.DISK_ONLY)
    if balance:
        rarest = min((size for _, size in found.groupBy("label").count().collect()), default=0)
        place = sql.row_number().over(Window.partitionBy("label").orderBy("fingerprint"))
        found = found.withColumn("place", place).where(sql.col("place") <= rarest)
    return found.orderBy("row").select("id", "text", "label").rdd.map(lambda row: row.asDict())
