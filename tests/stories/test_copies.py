import pytest

from newsloom.settings import Settings
from newsloom.stories import Loom
from tests.desk import article

WIRE = (
    "A cargo ship struck the Orlen bridge in thick fog early on Monday, closing the main road "
    "between the port and the capital. Engineers found deep cracks in the second pier and ordered"
    " all traffic off the deck. Nobody was hurt, the harbour authority said, although two lorries"
    " were stranded for several hours. The vessel, registered in Malta and loaded with timber, "
    "was towed to a nearby quay, where investigators questioned its captain and pilot. Commuters "
    "face a detour of forty kilometres, and the transport ministry promised extra ferries by the "
    "weekend."
)
REWRITE = (
    "Drivers can expect weeks of misery after a timber freighter hit the Orlen bridge. The "
    "crossing shut when inspectors saw that one pier had cracked. Fog is thought to be the cause."
    " “Nobody was hurt,” the harbour authority said. The Maltese ship now lies at a quay while "
    "its captain helps the inquiry. More ferries will run, ministers say, to spare motorists the "
    "long way round."
)
PAYWALL = (
    "Subscribe today to continue reading. Choose a monthly or yearly plan and enjoy unlimited "
    "access to award winning journalism, puzzles, podcasts, newsletters and exclusive events on "
    "every device. Cancel anytime. Existing members should sign in using their registered email."
)


def woven(method, *articles):
    loom = Loom(Settings().with_method(method))
    loom.add(articles)
    return {each.id: each for story in loom.stories().values() for each in story}


@pytest.mark.parametrize("method", ["learned", "tfidf"])
@pytest.mark.parametrize(
    "body",
    [
        WIRE,
        f"ORLEN (Agency) - {WIRE} Reporting by the night desk.",
        WIRE[: WIRE.index("The vessel")],
    ],
    ids=["whole", "with a dateline", "cut from the bottom"],
)
def test_wire_text_under_another_headline_is_a_copy(method, body):
    original, copy = article("Ship hits bridge", WIRE), article("Fog chaos", body, hours=1)
    found = woven(method, original, copy)
    assert found[copy.id].copy_of == original.id
    assert found[copy.id].story == found[original.id].story
    assert found[original.id].copy_of is None


def test_every_copy_points_at_the_original_and_not_at_another_copy():
    articles = [article(f"Ship hits bridge {n}", WIRE, hours=n) for n in range(4)]
    found = woven("learned", *articles)
    assert [found[each.id].copy_of for each in articles] == [None, *[articles[0].id] * 3]


def test_own_report_of_the_same_event_is_no_copy():
    own = article("Orlen bridge shut after ship strike", REWRITE, hours=1)
    original = article("Ship hits Orlen bridge", WIRE)
    found = woven("learned", original, own)
    assert found[own.id].story == found[original.id].story
    assert found[own.id].copy_of is None


def test_same_paywall_notice_under_unrelated_headlines_joins_nothing():
    articles = [
        article("Ferry hits ferry in the harbour", PAYWALL),
        article("Bank raises rates after monthly inflation data", PAYWALL, hours=1),
    ]
    found = woven("learned", *articles).values()
    assert [each.copy_of for each in found] == [None, None]
    assert len({each.story for each in found}) == 2
