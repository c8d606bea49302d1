"""A `newsloom` process that serves a desk, and a browser on it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright


@contextmanager
def served(command: str, home: Path, **settings: str) -> Iterator[tuple[str, psutil.Process]]:
    """Runs `serve` or `demo`, and yields the desk's address and the process."""
    arguments = [sys.executable, "-m", "newsloom", command, "--home", str(home), "--port", "0"]
    environment = os.environ | settings
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            url = next(line.split()[-1] for line in server.stdout if line.startswith("The desk is"))
            yield url, psutil.Process(server.pid)
        finally:
            server.terminate()


@contextmanager
def browser_tab(url: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(base_url=url)
