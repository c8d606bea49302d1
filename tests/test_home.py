import pytest

from newsloom.errors import NewsloomError
from newsloom.home import open_desk


def test_new_home_is_private(tmp_path):
    with open_desk(tmp_path / "new" / "desk") as desk:
        assert desk.home.stat().st_mode & 0o077 == 0


def test_home_that_is_a_file_is_refused(tmp_path):
    (file := tmp_path / "news.csv").touch()
    with pytest.raises(NewsloomError, match="cannot be the home folder"), open_desk(file):
        pass


def test_isolated_desk_reaches_nothing_of_a_real_one(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_STORE", "a real store")
    monkeypatch.setenv("NEWSLOOM_BROKER", "a real broker")
    monkeypatch.setenv("NEWSLOOM_ALERTS__DESTINATIONS", '["a real chat"]')
    monkeypatch.setenv("NEWSLOOM_DESK__URL", "https://desk.example.org")
    with open_desk(tmp_path, isolated=True) as desk:
        assert (tmp_path / "newsloom.db").exists()
        assert (desk.settings.broker, desk.settings.alerts.destinations) == (None, ())
        assert not desk.settings.desk.is_public
