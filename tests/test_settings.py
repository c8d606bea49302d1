import pytest

from newsloom.errors import NewsloomError
from newsloom.settings import Settings


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "settings.toml").write_bytes(content)
        return Settings.of(tmp_path)

    return read


def test_home_with_no_file_has_the_defaults(tmp_path):
    assert Settings.of(tmp_path) == Settings()


def test_variable_outweighs_the_file_and_leaves_the_rest_of_its_section(read, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_COLLECT__POLL_MINUTES", "3")
    collect = read(b"[collect]\npoll_minutes = 30\ntimeout_seconds = 5").collect
    assert (collect.poll_minutes, collect.timeout_seconds) == (3, 5)


def test_file_saved_by_notepad_is_read(read):
    assert read(b'\xef\xbb\xbflanguage = "DE"\r\n').language == "de"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"langauge = 'de'", "langauge: there is no such setting"),
        (b"language = 'German'", "language"),
        (b"format = 2", "format"),
        (b"[stories]\nmethod = 'magic'", "stories.method"),
        (b"[stories]\ntreshold = 0.5", "stories.treshold"),
        (b"[collect]\npoll_minutes = 0", "collect.poll_minutes"),
        (b"[collect]\npoll_minutes = inf", "collect.poll_minutes"),
        (b"language = ", "not TOML"),
        (b"# \xff", "UTF-8"),
    ],
)
def test_wrong_setting_is_named_with_its_file(read, content, named):
    with pytest.raises(NewsloomError, match=named) as error:
        read(content)
    assert "settings.toml" in str(error.value)


def test_variable_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_STORIES", "{")
    with pytest.raises(NewsloomError, match="stories"):
        Settings.of(tmp_path)


def test_threshold_is_kept_only_for_the_method_that_it_was_set_for():
    settings = Settings(stories={"method": "paper", "threshold": 0.6})
    assert settings.with_method(None) == settings.with_method("paper") == settings
    assert settings.with_method("tfidf").stories.threshold is None
    assert settings.with_method("tfidf", 0.3).stories.threshold == 0.3
