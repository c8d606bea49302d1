from importlib.metadata import version

from newsloom.home import open_desk
from tests.news import reports


def test_failed_item_is_shown_and_retried(newsloom, store):
    ferry = reports("ferry")
    store.add(ferry)
    store.fail(ferry[0].id, "Too \x1b[2Jodd")
    assert f"{ferry[0].id} failed at sketch: Too  [2Jodd" in newsloom("status").out
    assert "Retrying 1 failure." in newsloom("retry").out
    (counts,) = newsloom("status", "--json").rows
    assert (counts["stories"], counts["pending"], counts["failed"]) == (1, 0, 0)


def test_home_option_outweighs_the_variable(newsloom, tmp_path):
    with open_desk(tmp_path / "other") as desk:
        assert str(desk.home) in newsloom("status", "--home", desk.home).out
    assert not (tmp_path / "home").exists()


def test_version_is_shown(newsloom):
    assert newsloom("--version").out == f"newsloom {version('newsloom')}\n"
