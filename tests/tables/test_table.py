import gzip
import random

import pytest

from newsloom.tables import ReadOptions, TableError, read_table


def test_fields_are_found_by_their_other_names(save):
    path = save("Tweet Text,SENTIMENT,Fold\n Late ,negative,1\n")
    [row] = read_table(path, ["text", "label", "fold"], optional=["target"])
    assert [row[field] for field in ("text", "label", "fold", "target")] == [
        *("Late", "negative", "1", None)
    ]
    assert row.raw("text") == "Late "


def test_missing_column_says_what_was_found_and_what_to_pass(save):
    with pytest.raises(TableError) as error:
        read_table(save("id,msg\n1,Late\n", "posts.csv"), ["text"], optional=["id"])
    assert str(error.value) == (
        "posts.csv has no text column (found: id, msg). Pass --column text=msg."
    )


def test_chosen_column_wins_and_serves_no_other_field(save):
    options = ReadOptions(columns={"label": " Text"})
    [row] = read_table(save("text,body\nglad,Open\n"), ["text", "label"], options=options)
    assert (row["text"], row["label"]) == ("Open", "glad")


@pytest.mark.parametrize(
    ("columns", "message"), [({"text": "msg"}, "no 'msg' column"), ({"txet": "a"}, "no field")]
)
def test_mistyped_choice_of_column_is_not_ignored(save, columns, message):
    with pytest.raises(TableError, match=message):
        read_table(save("text\nLate\n"), ["text"], options=ReadOptions(columns=columns))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_progress_climbs_from_zero_to_one(save, pack):
    rng = random.Random(1)
    content = "text\n" + "".join(f"{rng.randbytes(100).hex()}\n" for _ in range(4000))
    table = read_table(save(pack(content.encode())), ["text"])
    steps = [table.progress, *(table.progress for _ in table), table.progress]
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == (0, 1)
    assert 0.3 < steps[2000] < 0.8
