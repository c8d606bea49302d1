import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import serving
from tests.web.stock import desk_app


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
