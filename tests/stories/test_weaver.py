from newsloom.settings import Settings
from newsloom.stories.workshop import Workshop
from tests.desk import article

WORKSHOP = Workshop(Settings())
FERRY = ["Ferry Aurora runs aground off Kestwick", "Kestwick ferry Aurora aground, passengers safe"]
LATER = "Passengers rescued from Aurora ferry aground off Kestwick"


def sketches(*titles, hours=0):
    return WORKSHOP.sketcher.sketch([article(title, hours=hours) for title in titles])


def weaver_with_a_story_split_in_two():
    weaver = WORKSHOP.weaver("en")
    weaver.restore("large", sketches(*FERRY, "Aurora ferry stuck off Kestwick"))
    weaver.restore("small", sketches("Aurora ferry is aground off Kestwick"))
    return weaver


def test_stories_that_converge_are_merged_into_the_larger():
    weaver = weaver_with_a_story_split_in_two()
    assert weaver.weave(sketches(LATER)).merges == {"small": "large"}
    assert weaver.sizes == {"large": 5}


def test_stories_that_an_editor_set_apart_are_only_related():
    weaver = weaver_with_a_story_split_in_two()
    weaver.keep_apart("small", "large")
    weaving = weaver.weave(sketches(LATER))
    assert not weaving.merges
    assert [{edge.story, edge.other} for edge in weaving.relations] == [{"small", "large"}]


def test_story_leaves_memory_only_when_many_items_have_lain_far_from_it():
    weaver = WORKSHOP.weaver("en")
    today, wrong_date = sketches(*FERRY), sketches(LATER, hours=-90_000)
    assert len(weaver.turn_to(today)) == 11
    weaver.weave(today)

    weaver.turn_to(wrong_date)
    assert weaver.turn_to(today) == []
    assert weaver.sizes

    for _ in range(10):
        weaver.turn_to(wrong_date * 300)
    assert not weaver.sizes
    assert len(weaver.turn_to(today)) == 11
    assert weaver.link(sketches(LATER)[0]) is None
