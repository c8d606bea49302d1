from xml.etree import ElementTree

import pytest

from newsloom import metagraphs
from newsloom.aggregate.graphml import to_graphml
from newsloom.errors import NewsloomError
from tests.desk import analyse, article, at, post

GRAPHML = {"": "http://graphml.graphdrawing.org/xmlns"}
FIRST = article("Ferry Aurora runs aground off Kestwick", url="https://a.example/ferry")
SECOND = article("Kestwick ferry Aurora aground <again> & \x01 stuck", hours=1)
OLD = article("Central bank raises interest rates", hours=-500)
POST = post("What a wonderful crew, thank you! https://a.example/ferry")


@pytest.fixture
def story(store):
    analyse(store, FIRST, SECOND, OLD, POST)
    return store.articles([FIRST.id])[0].story


def test_story_holds_its_articles_with_the_rule_and_evidence_of_each(store, story):
    (vertex,) = metagraphs.of_story(store, story).vertices
    first, second = (each.attributes for each in vertex.vertices if each.kind == "article")
    assert (first["rule"], second["rule"]) == ("found", "join")
    assert second["evidence.words"] > 0
    edges = {(edge.source, edge.kind, edge.target) for edge in vertex.edges}
    assert edges >= {
        (SECOND.id, "nearest", FIRST.id),
        (POST.id, "link", FIRST.id),
        (POST.id, "tone", f"{story}.positive"),
    }


def test_period_holds_the_stories_that_ran_in_it(store, story):
    assert [each.id for each in metagraphs.of_period(store, at(-1).at, None).vertices] == [story]
    assert len(metagraphs.of_period(store, None, at(-1).at).vertices) == 1
    assert len(metagraphs.of_period(store, None, None).vertices) == 2


def test_graphml_is_nested_and_every_edge_and_key_is_declared(store, story):
    document = ElementTree.fromstring(to_graphml(metagraphs.of_period(store, None, None)))
    inner = document.findall(f"graph/node[@id='{story}']/graph/node", GRAPHML)
    assert {FIRST.id, SECOND.id, f"{story}.posts"} <= {node.get("id") for node in inner}

    def values(tag, name):
        return [element.get(name) for element in document.iterfind(f".//{tag}", GRAPHML)]

    nodes = values("node", "id")
    assert len(nodes) == len(set(nodes))
    assert {*values("edge", "source"), *values("edge", "target")} <= set(nodes)
    assert set(values("data", "key")) == set(values("key", "id"))
    assert "<again> &" in "".join(document.itertext())


def test_unknown_story_is_named(store):
    with pytest.raises(NewsloomError, match="no story nothing"):
        metagraphs.of_story(store, "nothing")
