"""Each page's examples are run in their order, on a small desk and beside the files they name."""

import json
import shutil
import tomllib

import httpx2
import pytest
import uvicorn

from newsloom.moods import read_labels
from newsloom.settings import Settings
from tests.feed_server import FeedServer
from tests.manual.belongings import write_belongings
from tests.manual.pages import MANUAL, PAGES, examples
from tests.manual.shell import Shell
from tests.network_server import NetworkServer
from tests.news import WIRE_TEXT
from tests.serving import serving

CLUSTER_PAGES = ("deployment.md", "stores.md")
# Their examples call a server that the text above them starts.
SERVED_BY = {"api.md": "newsloom serve", "sentiment.md": "newsloom sentiment serve"}

pytestmark = pytest.mark.xdist_group("manual")


def scripts(page):
    found = examples(PAGES[page], "sh")
    return [example.text for example in found if "docker compose" not in example.text]


@pytest.fixture(scope="module")
def belongings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("belongings")
    write_belongings(folder)
    with Shell(folder, {"NEWSLOOM_HOME": "home"}, {}) as shell:
        shell.type("newsloom import articles.csv")
        shell.type("newsloom export stories > stories.jsonl")
    return folder


@pytest.fixture
def folder(belongings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(belongings, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def site(folder):
    with FeedServer() as site:
        site.publish("Ferry Marigold runs aground", WIRE_TEXT)
        outline = f'<outline type="rss" xmlUrl="{site.feed_url}"/>'
        (folder / "subscriptions.opml").write_text(f"<opml><body>{outline}</body></opml>")
        yield site


@pytest.fixture
def networks():
    with NetworkServer() as server:
        server.routes |= {
            "/api/v2/instance": {"domain": "toots.example", "version": "4.3.0"},
            "/api/v1/accounts/lookup": {"id": "7", "acct": "name"},
            "/xrpc/com.atproto.identity.resolveHandle": {"did": "did:plc:ann"},
            "/hn/*": {"hits": []},
        }
        yield server


@pytest.fixture
def shell(folder, site, networks):
    story = json.loads((folder / "stories.jsonl").read_text("utf-8").splitlines()[0])
    stand_ins = {
        "--starter": "subscriptions.opml",
        "https://example.org": site.url(""),
        "example.org": site.url(""),
        "@name@mastodon.social": f"{networks.url}/@name",
        "name.bsky.social": "@ann.sky.test",
        "0.0.0.0": "127.0.0.1",
        "STORY": story["id"],
    }
    environment = {
        f"NEWSLOOM_COLLECT__{network}__{setting}".upper(): str(value)
        for network, section in networks.sections().items()
        for setting, value in section.items()
    }
    with Shell(folder, environment, stand_ins) as shell:
        yield shell


@pytest.mark.parametrize("page", [p for p in PAGES if scripts(p) and p not in CLUSTER_PAGES])
def test_commands_on_the_page_succeed(page, shell):
    if page in SERVED_BY:
        if not shutil.which("curl"):
            pytest.skip("curl is not on PATH.")
        shell.type(SERVED_BY[page])
        usual = ("http://127.0.0.1:8000", "https://desk.example.org", "localhost:8100")
        shell.stand_ins = dict.fromkeys(usual, shell.url) | shell.stand_ins
    for script in scripts(page):
        shell.type(script)


@pytest.mark.parametrize("page", CLUSTER_PAGES)
def test_commands_on_the_page_succeed_with_servers(page, folder, shell, mongo_url, rabbit):
    shell.stand_ins |= {
        "mongodb://user:password@host/newsloom": mongo_url,
        "mongodb://user:password@host:27017/newsloom": mongo_url,
        "mongodb://host/newsloom": mongo_url,
        "amqp://user:password@host/": rabbit.url,
    }
    before = dict(shell.environment)
    for script in scripts(page):
        # Each is an alternative to the others, in a shell and beside files of its own.
        shell.environment = dict(before)
        (folder / "desk.jsonl.gz").unlink(missing_ok=True)
        shell.type(script)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(PAGES[page], "python")])
def test_python_on_the_page_runs(page, folder, monkeypatch):
    def answer_once(app, **_):
        with serving(app) as url:
            httpx2.get(url, trust_env=False).raise_for_status()

    monkeypatch.setattr(uvicorn, "run", answer_once)
    names = {}
    for example in examples(PAGES[page], "python"):
        exec(example.text, names)


@pytest.mark.parametrize("text", [example.text for example in examples(MANUAL, "toml")])
def test_settings_in_the_manual_are_valid(text, tmp_path):
    if text.startswith(("[", "language")):
        assert Settings(**tomllib.loads(text)) != Settings()
    else:
        (tmp_path / "labels.toml").write_text(text, "utf-8")
        assert read_labels(tmp_path / "labels.toml")


def test_no_example_is_in_a_language_that_is_not_run():
    assert examples(MANUAL, "bash", "console", "py", "shell") == []
