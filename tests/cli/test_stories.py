from newsloom.records import FirstReport, Reaction
from tests.desk import article, at
from tests.store.steps import aggregate, place


def test_biggest_stories_of_a_period_come_with_their_first_report_and_reaction(newsloom, store):
    for story, hours, publishers in (("small", 0, 2), ("big", 1, 5), ("later", 200, 9)):
        place(store, story, article(story, hours=hours))
        aggregate(
            store,
            story,
            publishers=tuple("ABCDEFGHI"[:publishers]),
            independent_publishers=2,
            started=at(hours).at,
            first_report=FirstReport(tuple("ABCDEFGHI"[: publishers - 1]), at(hours)),
            posts=30,
            reaction=Reaction(positive=publishers, negative=3 * publishers),
        )
    assert newsloom("stories", "--until", "2024-05-06").out.splitlines() == [
        "Story big",
        "  1 article from 5 publishers, 2 independent; story big",
        "  first: 4 publishers (a tie), 2024-05-06T09:00:00+00:00",
        "  30 posts; tone of 20 authors: 25% positive, 0% neutral, 75% negative",
        "",
        "Story small",
        "  1 article from 2 publishers; story small",
        "  first: A, 2024-05-06T08:00:00+00:00",
        "  30 posts; too few authors to give their tone",
    ]
    assert newsloom("stories", "--limit", 1).out.count("Story") == 1
    assert "No story was found" in newsloom("stories", "--search", "ferry").err
