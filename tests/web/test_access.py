import re
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient

from newsloom.errors import NewsloomError
from newsloom.web import pages
from tests.web.stock import PASSWORD, add_story, add_users, desk_app

FOR_EDITORS = ("/stories", "/corrections", "/watchlists")
FOR_ANYONE = ("/login", "/logout", "/account")


@pytest.fixture
def accounts(store):
    return add_users(store)


@pytest.fixture
def client(store, accounts):
    app = desk_app(store, on_loopback=False)
    return TestClient(app, base_url="http://192.0.2.7:8000", follow_redirects=False)


@pytest.fixture
def bearer(accounts):
    def bearer(name, role=None):
        secret, _ = accounts.make_token(name, "", 1, datetime.now(UTC), role)
        return {"Authorization": f"Bearer {secret}"}

    return bearer


def log_in(client, name):
    """Gives the session's CSRF token."""
    assert client.post("/login", data={"name": name, "password": PASSWORD}).status_code == 303
    return re.search(r'name="csrf" value="(\w+)"', client.get("/account").text)[1]


def every_route(client):
    parts = (part.router for part in vars(pages).values() if hasattr(part, "router"))
    found = {(method, r.path) for part in parts for r in part.routes for method in r.methods}
    paths = client.app.openapi()["paths"]
    found |= {(method.upper(), path) for path in paths for method in paths[path]}
    assert len(found) > 60
    return sorted((method, re.sub(r"{\w+}", "1", path)) for method, path in found)


@pytest.mark.parametrize(
    "reach",
    [
        {"on_loopback": False},
        {"url": "https://desk.example"},
        {"allowed_hosts": ["desk.example"]},
        {"trusted_proxies": ["127.0.0.1"]},
    ],
)
def test_desk_that_others_can_reach_does_not_start_without_users(store, reach):
    with pytest.raises(NewsloomError, match="newsloom users add"):
        desk_app(store, **reach)


def test_stranger_gets_only_the_login_and_the_health_check(client):
    def is_turned_away(response):
        return response.status_code == 401 or "/login?" in response.headers.get("location", "")

    routes = [*every_route(client), ("GET", "/openapi.json"), ("GET", "/metrics")]
    answered = {path for method, path in routes if not is_turned_away(client.request(method, path))}
    assert answered == {"/login", "/health"}


@pytest.mark.parametrize(("role", "open_to_it"), [("viewer", ()), ("editor", FOR_EDITORS)])
def test_role_changes_only_what_the_manual_allows_it(client, bearer, role, open_to_it):
    headers = bearer(role)
    for method, path in every_route(client):
        if method != "GET" and not path.startswith(FOR_ANYONE):
            is_refused = client.request(method, path, headers=headers).status_code == 403
            assert is_refused != path.removeprefix("/api").startswith(open_to_it), path


def test_every_change_in_a_session_needs_its_csrf_token(store, client):
    add_story(store, "s")
    token = log_in(client, "admin")
    for method, path in every_route(client):
        if method != "GET" and path != "/login":
            assert "another session" in client.request(method, path).text, path
    form = {"action": "claim"}
    assert client.post("/stories/s/marks", data=form | {"csrf": token[::-1]}).status_code == 403
    assert client.post("/stories/s/marks", data=form | {"csrf": token}).status_code == 303
    sent = client.post("/api/stories/s/marks", json=form, headers={"X-CSRF-Token": token})
    assert sent.json()["claim"]["editor"] == "admin"


def test_logging_out_ends_the_session_itself(client):
    token = log_in(client, "viewer")
    secret = client.cookies["newsloom_session"]
    client.post("/logout", data={"csrf": token})
    client.cookies.set("newsloom_session", secret)
    assert client.get("/api/status").status_code == 401


def test_session_cookie_is_hidden_from_scripts_and_secure_over_https(client):
    headers = {"Origin": "https://192.0.2.7:8000"}
    response = client.post("/login", data={"name": "admin", "password": PASSWORD}, headers=headers)
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(response.headers["set-cookie"].split("; "))


def test_guessing_is_throttled(client):
    tries = [client.post("/login", data={"name": "admin", "password": "no"}) for _ in range(6)]
    assert [response.status_code for response in tries] == [403] * 5 + [429]
    assert int(tries[-1].headers["retry-after"]) > 0


@pytest.mark.parametrize(("proxies", "seen"), [(["127.0.0.0/8"], "192.0.2.9"), ([], "127.0.0.1")])
def test_only_a_trusted_proxy_is_believed_about_the_client(store, accounts, proxies, seen):
    app = desk_app(store, url="https://desk.example", trusted_proxies=proxies)
    client = TestClient(app, base_url="https://desk.example", client=("127.0.0.1", 1))
    form = {"name": "admin", "password": PASSWORD}
    client.post("/login", data=form, headers={"X-Forwarded-For": "192.0.2.9"})
    assert accounts.users.named("admin").addresses == (seen,)


def test_unknown_host_name_is_refused_even_with_logins(client):
    assert client.get("/login", headers={"Host": "rebound.example"}).status_code == 400


def test_claim_holds_against_another_editor_but_not_an_admin(store, client, bearer):
    add_story(store, "s")

    def mark(name, action, role=None):
        body, headers = {"action": action}, bearer(name, role)
        return client.post("/api/stories/s/marks", json=body, headers=headers)

    mark("editor", "claim")
    assert mark("admin", "claim", "editor").status_code == 409
    assert mark("admin", "release", "editor").status_code == 409
    assert mark("admin", "release").json()["claim"] is None


def test_token_is_shown_once_and_only_its_owner_revokes_it(client, accounts, bearer):
    bearer("admin")
    (others,) = accounts.tokens(datetime.now(UTC))
    form = {"csrf": log_in(client, "editor")}
    assert client.post("/account/tokens", data=form | {"role": "admin"}).status_code == 400
    secret = re.search(r"<code>(nl_.+?)<", client.post("/account/tokens", data=form).text)[1]
    page, headers = client.get("/account").text, {"Authorization": f"Bearer {secret}"}
    assert secret not in page
    assert client.get("/api/status", headers=headers).json()["role"] == "viewer"
    assert client.post("/account/tokens", headers=headers).status_code == 403
    assert client.post(f"/account/tokens/{others.id}/revoke", data=form).status_code == 404
    client.post(re.search(r"/account/tokens/\w+/revoke", page)[0], data=form)
    assert client.get("/api/status", headers=headers).status_code == 401


def test_feed_reader_gives_a_token_as_its_password_which_opens_nothing_else(client, bearer):
    login = ("anyone", bearer("viewer")["Authorization"].split()[1])
    assert client.get("/alerts.atom").headers["www-authenticate"].startswith("Basic")
    assert client.get("/alerts.atom", auth=login).status_code == 200
    assert client.get("/api/stories", auth=login).status_code == 401
