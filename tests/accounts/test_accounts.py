from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from argon2 import PasswordHasher, extract_parameters
from pydantic import ValidationError

from newsloom.accounts import AccountError, Accounts, LoginError, ThrottledError
from newsloom.accounts.access import MOST_SESSIONS
from newsloom.settings import DeskSettings

NOW = datetime(2024, 5, 6, 9, tzinfo=UTC)
PASSWORD = "crème de la crème"
OFFICE, CAFE = "192.0.2.1", "198.51.100.1"


class QuickHasher(PasswordHasher):
    def __init__(self):
        super().__init__(time_cost=1, memory_cost=8, parallelism=1)
        self.verified = []

    def verify(self, hash, password):
        self.verified.append(extract_parameters(hash))
        return super().verify(hash, password)


@pytest.fixture
def accounts(store):
    accounts = Accounts(store, QuickHasher())
    accounts.users.add("Ida", PASSWORD, "admin", NOW)
    accounts.users.add("bo", PASSWORD, "editor", NOW)
    return accounts


def refusal(accounts, name, address, now=NOW, password="wrong"):
    with pytest.raises(LoginError) as refused:
        accounts.log_in(name, password, address, now)
    return refused.value


def test_session_lasts_until_it_expires_or_is_ended(accounts):
    secret = accounts.log_in(" IDA", "cre\u0300me de la crème", OFFICE, NOW)
    assert accounts.session_caller(secret, NOW).name == "ida"
    assert accounts.token_caller(secret, NOW) is None
    assert accounts.session_caller(secret, NOW + Accounts.SESSION_LIFETIME) is None
    accounts.log_out(secret)
    assert accounts.session_caller(secret, NOW) is None


def test_each_session_has_its_own_csrf_token(accounts):
    secrets = [accounts.log_in("ida", PASSWORD, OFFICE, NOW) for _ in range(2)]
    one, other = (accounts.session_caller(secret, NOW) for secret in secrets)
    assert one.has_csrf(accounts.session_caller(secrets[0], NOW).csrf)
    assert not any(map(one.has_csrf, [other.csrf, "", "é"]))


def test_no_secret_is_stored(accounts, tmp_path):
    session = accounts.log_in("ida", PASSWORD, OFFICE, NOW)
    token, _ = accounts.make_token("ida", "my wall screen", 1, NOW)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("test.db*"))
    assert b"my wall screen" in stored
    assert not any(secret.encode() in stored for secret in (session, token, PASSWORD))


def test_unknown_name_costs_the_same_hash_and_gets_the_same_answer(store, accounts):
    hasher = QuickHasher()
    known, unknown = (refusal(Accounts(store, hasher), name, CAFE) for name in ("ida", "nobody"))
    assert str(known) == str(unknown)
    assert hasher.verified[0] == hasher.verified[1]


@pytest.mark.parametrize("name", ["ida", "nobody"])
def test_wait_doubles_from_the_fifth_failure_and_survives_a_restart(store, accounts, name):
    waits, now = [], NOW
    for n in range(4):
        refusal(accounts, name, f"203.0.113.{n}")
    for _ in range(7):
        assert not isinstance(refusal(accounts, name, CAFE, now), ThrottledError)
        waits.append(refusal(Accounts(store), name, OFFICE, now, PASSWORD).seconds)
        now += timedelta(seconds=waits[-1])
    assert waits == [30, 60, 120, 240, 480, 900, 900]


def test_guesses_at_once_gain_nothing(accounts):
    with ThreadPoolExecutor(6) as pool:
        refusals = list(pool.map(lambda _: refusal(accounts, "ida", CAFE), range(12)))
    assert sum(not isinstance(each, ThrottledError) for each in refusals) == 5


def test_stranger_cannot_lock_an_editor_out_of_the_usual_address(accounts):
    accounts.log_in("ida", PASSWORD, OFFICE, NOW)
    assert isinstance([refusal(accounts, "ida", CAFE) for _ in range(6)][-1], ThrottledError)
    assert accounts.log_in("ida", PASSWORD, OFFICE, NOW)
    assert isinstance([refusal(accounts, "ida", OFFICE) for _ in range(6)][-1], ThrottledError)
    accounts.users.set_password("ida", PASSWORD)
    assert accounts.log_in("ida", PASSWORD, OFFICE, NOW)


def test_one_ipv6_network_is_throttled_across_names(accounts):
    refusals = [refusal(accounts, f"user{n}", f"2001:db8::{n}") for n in range(21)]
    assert [isinstance(each, ThrottledError) for each in refusals] == [False] * 20 + [True]


def test_new_password_or_removal_ends_sessions_and_tokens(accounts):
    def add_again():
        accounts.users.remove("bo")
        accounts.users.add("bo", PASSWORD, "editor", NOW)

    for end in add_again, lambda: accounts.users.set_password("bo", "another password"):
        session = accounts.log_in("bo", PASSWORD, OFFICE, NOW)
        token, _ = accounts.make_token("bo", "", 1, NOW)
        end()
        assert accounts.session_caller(session, NOW) is accounts.token_caller(token, NOW) is None
        assert accounts.tokens(NOW) == []


def test_token_has_no_more_rights_than_it_was_given_or_its_user_has(accounts):
    secret, token = accounts.make_token("bo", "script", 1, NOW)
    with pytest.raises(AccountError, match="at most the role editor"):
        accounts.make_token("bo", "", 1, NOW, "admin")
    for role, expected in ("admin", "editor"), ("viewer", "viewer"):
        accounts.users.set_role("bo", role)
        assert accounts.token_caller(secret, NOW).role == expected
    assert not accounts.token_caller(secret, NOW).may_act_as("editor")
    accounts.revoke_token(token.id)
    assert accounts.token_caller(secret, NOW) is None


def test_old_sessions_leave_the_store(store, accounts):
    for _ in range(MOST_SESSIONS + 2):
        accounts.log_in("ida", PASSWORD, OFFICE, NOW)
    assert len(store.last_documents("sessions", None)) == MOST_SESSIONS
    accounts.log_in("bo", PASSWORD, OFFICE, NOW + Accounts.SESSION_LIFETIME)
    assert len(store.last_documents("sessions", None)) == 1


def test_last_admin_stays(accounts):
    with pytest.raises(AccountError, match="last admin"):
        accounts.users.remove("ida")
    with pytest.raises(AccountError, match="last admin"):
        accounts.users.set_role("ida", "viewer")
    accounts.users.set_role("bo", "admin")
    accounts.users.remove("ida")
    assert [user.name for user in accounts.users.all()] == ["bo"]


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [("IDA", PASSWORD, "already"), ("<b>", PASSWORD, "cannot be"), ("cy", "short", "from 10")],
)
def test_bad_user_is_refused(accounts, name, password, message):
    with pytest.raises(AccountError, match=message):
        accounts.users.add(name, password, "viewer", NOW)


def test_public_address_is_an_origin_and_an_allowed_host():
    desk = DeskSettings(url="HTTPS://Desk.example:443/", allowed_hosts=["Wall"], timezone="CET")
    assert (desk.url, desk.hosts[-2:]) == ("https://desk.example", ["desk.example", "wall"])


@pytest.mark.parametrize(
    "setting",
    [
        {"url": "desk.example"},
        {"url": "https://desk.example/news"},
        {"allowed_hosts": ["*"]},
        {"timezone": "Mars/Olympus"},
        {"trusted_proxies": ["proxy"]},
    ],
    ids=str,
)
def test_bad_desk_setting_is_refused(setting):
    with pytest.raises(ValidationError):
        DeskSettings(**setting)
