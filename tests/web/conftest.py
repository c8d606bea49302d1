import shutil
from contextlib import ExitStack

import lxml.html
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from tests.serving import serving
from tests.web.stock import desk_app


class Document:
    """A page of the desk, as a reader would take it in."""

    def __init__(self, response):
        self.root = lxml.html.fromstring(response.text)

    def texts(self, path):
        return [" ".join(node.text_content().split()) for node in self.root.xpath(path)]

    @property
    def text(self):
        return self.texts("//main")[0]

    @property
    def links(self):
        return self.root.xpath("//main//a/@href")

    def follows(self, within="main"):
        """The address of the next page of a list, if it has one."""
        return next(iter(self.root.xpath(f"//*[@id='{within}']//a[@rel='next']/@href")), None)


@pytest.fixture
def client(store):
    return TestClient(desk_app(store), base_url="http://localhost:8000")


@pytest.fixture
def read(client):
    def read(address, status=200):
        response = client.get(address)
        assert response.status_code == status
        return Document(response)

    return read


@pytest.fixture
def submit(client):
    """Sends a form, and gives the page to which that leads."""

    def submit(address, status=200, files=None, **fields):
        response = client.post(address, data=fields, files=files)
        assert response.status_code == status
        return Document(response)

    return submit


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("There is no chromium on PATH.")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_tab(browser, store):
    """Serves the desk, and opens a tab on it."""
    with ExitStack() as stack:

        def open_tab(**desk):
            url = stack.enter_context(serving(desk_app(store, **desk)))
            context = stack.enter_context(browser.new_context(base_url=url))
            context.set_default_timeout(60_000)
            return context.new_page()

        yield open_tab
