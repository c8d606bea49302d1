from types import SimpleNamespace

from newsloom.aggregate.stances import stances
from newsloom.records import Entity
from newsloom.sentiment import LocalScorer
from newsloom.settings import SentimentSettings
from tests.desk import article, post


def test_organisation_that_most_reports_only_cite_gets_no_stance():
    story = SimpleNamespace(
        lang="en", entities=[Entity("Wirex", "ORG", 3), Entity("Acme", "ORG", 3)]
    )
    titles = ["Acme ferry sinks - Wirex", "Acme sued, Wirex reports", "Wirex films Acme wreck"]
    remark = "Awful pictures on Wirex"
    found = stances(
        story, map(article, titles), [(post(remark), remark)], LocalScorer(SentimentSettings())
    )
    assert [(stance.entity, stance.press.sample) for stance in found] == [("Acme", 3)]
