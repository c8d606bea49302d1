"""A desk's home: the folder with its settings and its database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from newsloom.errors import NewsloomError
from newsloom.extras import needing
from newsloom.settings import AlertSettings, DeskSettings, Settings
from newsloom.store import Store
from newsloom.store.sqlite import SqliteStore

DATABASE_NAME = "newsloom.db"


@dataclass(frozen=True, slots=True)
class Desk:
    home: Path
    settings: Settings
    store: Store

    def check_outside(self, file: Path) -> None:
        """Refuse to write a file over the desk's own database."""
        real = file.resolve()
        if real.parent == self.home.resolve() and real.name.startswith(DATABASE_NAME):
            raise NewsloomError(f"{file} is named as the desk's database is. Choose another name.")


@contextmanager
def open_desk(home: Path | None = None, *, isolated: bool = False) -> Iterator[Desk]:
    """The desk in that folder, or in the user's data folder. It is made if there is none yet.

    An `isolated` desk ignores the settings that lead to a real desk's store, workers and readers.
    """
    home = _folder(home)
    try:
        # Feeds' addresses can hold passwords, so a new home is the user's alone.
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise NewsloomError(f"{home} cannot be the home folder: {error.strerror}.") from error
    settings = Settings.of(home)
    if isolated:
        apart = {"store": None, "broker": None, "alerts": AlertSettings(), "desk": DeskSettings()}
        settings = settings.model_copy(update=apart)
    with closing(_open_store(home, settings)) as store:
        yield Desk(home, settings, store)


def existing_home(home: Path | None) -> Path:
    """For a command that needs a desk, to which a mistyped folder would seem an empty desk."""
    home = _folder(home)
    if not (home / DATABASE_NAME).exists() and not Settings.of(home).store:
        raise NewsloomError(
            f"There is no desk in {home}. Check --home or NEWSLOOM_HOME, "
            "or start one with `newsloom import` or `newsloom add`."
        )
    return home


def settings_of(home: Path | None) -> Settings:
    return Settings.of(_folder(home))


def _open_store(home: Path, settings: Settings) -> Store:
    url = settings.store.get_secret_value().strip() if settings.store else ""
    if not url:
        return SqliteStore(home / DATABASE_NAME)
    if not url.startswith(("mongodb://", "mongodb+srv://")):
        raise NewsloomError(
            "NEWSLOOM_STORE, or store in the settings, must start with mongodb:// or "
            "mongodb+srv://. Leave it unset to keep the desk in its home folder."
        )
    with needing("cluster"):
        from newsloom.store.mongo import MongoStore
    return MongoStore(url)


def _folder(home: Path | None) -> Path:
    return (home or user_data_path("newsloom", appauthor=False)).expanduser()
