"""The tests in this folder use the `Store` protocol only, and run against every store."""

import pytest


@pytest.fixture
def store(any_store):
    return any_store
