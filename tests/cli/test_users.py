import io
from datetime import UTC, datetime

import pytest

from newsloom.accounts import Accounts


@pytest.fixture
def typed(monkeypatch):
    return lambda line: monkeypatch.setattr("sys.stdin", io.StringIO(line))


def test_users_are_added_changed_and_removed(newsloom, store, typed):
    typed("")
    assert "A password must" in newsloom("users", "add", "ida", status=1).err
    typed("the first password\nthe second password\nthe third password\r\n")
    assert "Added ida as admin" in newsloom("users", "add", "Ida").out
    assert "Added bo as editor" in newsloom("users", "add", "bo").out
    newsloom("users", "password", "bo")
    assert Accounts(store).log_in("bo", "the third password", "::1", datetime.now(UTC))
    newsloom("users", "role", "bo", "viewer")
    assert "last admin" in newsloom("users", "remove", "ida", status=1).err
    newsloom("users", "remove", "ida", "--force")
    assert newsloom("users", "list").out.split()[::2] == ["viewer", "bo"]


def test_token_is_printed_once_and_can_be_revoked(newsloom, store, typed):
    typed("the first password")
    newsloom("users", "add", "ida")
    secret = newsloom("tokens", "add", "ida", "--role", "viewer", "--label", "wall").out.strip()
    assert Accounts(store).token_caller(secret, datetime.now(UTC)).role == "viewer"
    id, role, _, user, label = newsloom("tokens", "list").out.split()
    assert (role, user, label) == ("viewer", "ida", "wall")
    newsloom("tokens", "revoke", id)
    assert "No token" in newsloom("tokens", "revoke", id, status=1).err
