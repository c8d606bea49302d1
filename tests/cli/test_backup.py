from tests.store.steps import furnish


def test_desk_moves_to_mongodb_and_back(newsloom, store, mongo_url, tmp_path, monkeypatch):
    furnish(store)
    there, back, home = tmp_path / "there.gz", tmp_path / "back.gz", tmp_path / "new"
    assert "5 articles, 3 posts and 3 stories" in newsloom("backup", there).out
    with monkeypatch.context() as patch:
        patch.setenv("NEWSLOOM_STORE", mongo_url)
        newsloom("restore", there)
        newsloom("backup", back)
    newsloom("restore", back, "--home", home)
    for kind in ("articles", "posts", "stories"):
        assert newsloom("export", kind, "--home", home).rows == newsloom("export", kind).rows


def test_neither_command_destroys_the_desk(newsloom, store, tmp_path):
    furnish(store)
    newsloom("backup", tmp_path / "desk.gz")
    assert "already holds a desk" in newsloom("restore", tmp_path / "desk.gz", status=1).err
    database = tmp_path / "home" / "newsloom.db"
    assert "another name" in newsloom("backup", database, "--overwrite", status=1).err
    assert "cannot be read" in newsloom("restore", tmp_path / "missing.gz", status=1).err
    assert store.counts().articles == 5


def test_mistyped_home_does_not_replace_a_backup_with_an_empty_one(newsloom, store, tmp_path):
    furnish(store)
    newsloom("backup", file := tmp_path / "desk.gz")
    before = file.read_bytes()
    result = newsloom("backup", file, "--overwrite", "--home", tmp_path / "hoem", status=1)
    assert "no desk" in result.err
    assert file.read_bytes() == before
