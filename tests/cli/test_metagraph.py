from xml.etree import ElementTree

import pytest

from tests.desk import story_of
from tests.news import reports

GRAPHML = {"": "http://graphml.graphdrawing.org/xmlns"}


@pytest.fixture(autouse=True)
def _desk(newsloom, articles, posts):
    newsloom("import", articles, posts)


def test_id_of_a_merged_story_gives_the_graph_of_its_survivor(newsloom, store):
    ferry, chess = (story_of(store, reports(event)[0]) for event in ("ferry", "chess"))
    newsloom("correct", "merge", ferry, "--into", chess)
    (graph,) = newsloom("metagraph", ferry).rows
    story = graph["vertices"][0]
    rules = [each["attributes"]["rule"] for each in story["vertices"] if each["kind"] == "article"]
    assert story["id"] == chess
    assert (len(rules), rules.count("editor")) == (8, 4)


def test_period_includes_its_first_and_last_day(newsloom):
    def stories(*period):
        return len(newsloom("metagraph", *period).rows[0]["vertices"])

    assert stories("--since", "2024-05-06", "--until", "2024-05-06") == 3
    assert stories("--until", "2024-05-05") == stories("--since", "2024-05-07") == 0


def test_graphml_has_a_nested_graph_for_each_story_and_names_its_format(newsloom):
    document = ElementTree.fromstring(newsloom("metagraph", "--format", "graphml").out)
    assert len(document.findall("graph/node/graph", GRAPHML)) == 3
    assert document.findtext("graph/data[@key='graph.format']", namespaces=GRAPHML) == "1"


def test_request_that_makes_no_sense_is_an_error_that_says_why(newsloom):
    def error(*arguments):
        return newsloom("metagraph", *arguments, status=1).err

    assert "no story abc" in error("abc")
    assert "not both" in error("abc", "--since", "2024-05-06")
    assert "soon is not a date" in error("--until", "soon")
    assert "ends before it begins" in error("--since", "2024-05-07", "--until", "2024-05-06")
