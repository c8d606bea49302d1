"""Parquet, a batch at a time. Its rows are numbered from 1, since it has no lines."""

from newsloom.tables.files import TableFile
from newsloom.tables.flat_records import Records, flatten
from newsloom.tables.refusals import TableError

_BATCH_ROWS = 20_000


def read_parquet(file: TableFile) -> Records:
    import polars as pl

    with file.seekable() as stream:
        try:
            frame = pl.scan_parquet(stream)
            height = frame.select(pl.len()).collect().item()
            for offset in range(0, height, _BATCH_ROWS):
                batch = frame.slice(offset, _BATCH_ROWS).collect()
                for number, row in enumerate(batch.iter_rows(named=True), offset + 1):
                    file.progress = number / height
                    yield number, flatten(row)
        except (
            pl.exceptions.PolarsError,
            pl.exceptions.PanicException,
            OSError,
            OverflowError,
            RecursionError,
            ValueError,
        ) as error:
            cause = str(error).partition("\n")[0]
            raise TableError(
                f"{file.name} is not a whole Parquet file ({cause}). Copy or export it again."
            ) from error
