from tests.news import reports


def test_failed_item_is_shown_and_retried(newsloom, store):
    ferry = reports("ferry")
    store.add(ferry)
    store.fail(ferry[0].id, "Too \x1b[2Jodd")
    assert f"{ferry[0].id} failed at sketch: Too  [2Jodd" in newsloom("status").out
    assert "Retrying 1 failure." in newsloom("retry").out
    (counts,) = newsloom("status", "--json").rows
    assert (counts["stories"], counts["pending"], counts["failed"]) == (1, 0, 0)


def test_home_option_outweighs_the_variable_and_a_new_home_is_private(newsloom, tmp_path):
    home = tmp_path / "new" / "desk"
    assert str(home) in newsloom("status", "--home", home).out
    assert home.stat().st_mode & 0o077 == 0
    assert not (tmp_path / "home").exists()


def test_home_that_is_a_file_is_refused(newsloom, articles):
    assert "cannot be the home folder" in newsloom("status", "--home", articles, status=1).err
