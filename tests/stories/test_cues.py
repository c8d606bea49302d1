from tests.desk import analyse, article, post, story_of

REPORTS = [
    "Marigold runs aground off Skarvik harbour",
    "Coastguard rescues 212 ferry passengers as Marigold runs aground off Skarvik harbour",
    "Marigold aground off Skarvik harbour: coastguard rescues 212 ferry passengers",
    "Ferry Marigold runs aground off Skarvik, 212 passengers rescued by coastguard",
]


def test_early_post_is_drawn_by_the_second_article_of_a_story_that_arrives_whole(store):
    early = post("Coastguard rescues 212 passengers from the ferry Marigold")
    reports = [article(title, hours=hours) for hours, title in enumerate(REPORTS)]
    analyse(store, early)
    analyse(store, *reports)
    assert {story_of(store, each) for each in reports} == {store.posts([early.id])[0].story}
