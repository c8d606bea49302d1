import pytest

from newsloom.moods.model import train
from tests.moods.corpora import examples


@pytest.fixture(scope="session")
def model():
    return train(*zip(*examples(600), strict=True))
