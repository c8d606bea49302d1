import os
from contextlib import closing

import pytest

from newsloom.store.sqlite import SqliteStore

pytest.register_assert_rewrite("tests.desk")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("NEWSLOOM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NEWSLOOM_HOME", str(tmp_path / "home"))


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "test.db")) as opened:
        yield opened


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failing_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failing_if_skipped_in_ci((yield))


def _failing_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI runs every test. {report.longrepr[-1]}"
    return report
