import lxml.html
import pytest
from fastapi.testclient import TestClient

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
def store(any_store):
    return any_store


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
