import random
from datetime import UTC, datetime

import pytest

from newsloom.records import Article, Placement, Post
from newsloom.sentiment import Judgement, LocalScorer, judge_posts
from newsloom.sentiment.shares import ShareDetector
from newsloom.settings import SentimentSettings

NOW = datetime(2024, 5, 1, tzinfo=UTC)
LINK = "https://t.example/a1"
HEADLINE = "Earthquake kills 40 in Chile"
OPENING = "A powerful earthquake destroyed hundreds of homes near the U.S. embassy on Monday."
QUOTING = "Mayor calls slow rescue effort 'a total disgrace' as anger grows"


def article(title, **fields):
    return Article(id=title, first_seen=NOW, title=title, **fields)


ARTICLES = [
    article(HEADLINE, text=f"{OPENING} Rescuers are heroes.", publisher="The Daily Planet"),
    article(QUOTING, url="https://www.harbourwire.example/quake"),
    article("Tsunami warning lifted | Coast Observer Online"),
    article("Aid comes late ... but via drones"),
    article("チリで地震、40人が死亡"),
]


def post(text, story="quake", lang="en", **fields):
    placement = Placement(story, "link") if story else None
    return Post(id=text, first_seen=NOW, text=text, lang=lang, placement=placement, **fields)


@pytest.fixture(scope="module")
def judge():
    scorer = LocalScorer(SentimentSettings())
    return lambda *posts: judge_posts(posts, {"quake": ARTICLES}, scorer)


@pytest.mark.parametrize(
    "text",
    [
        HEADLINE,
        f"{HEADLINE} {LINK} #chile #quake via @someone",
        HEADLINE.upper(),
        f"🚨 BREAKING NEWS: {HEADLINE}",
        f"JUST IN - {HEADLINE}. Read more: {LINK}",
        f"{HEADLINE} - The Daily Planet",
        f"Daily Planet: {HEADLINE}",
        f"{HEADLINE} | Some Other Outlet {LINK}",
        f"{HEADLINE} - Northern Valley Times {LINK}",
        f"{HEADLINE} (Reuters)",
        f"{HEADLINE} via Some Outlet",
        f"&quot;{HEADLINE}&quot;",
        "#Earthquake kills 40 in #Chile",
        "Earthquake kills 1,200 in Chile",
        "Earthquake in Chile kills 40",
        "Mayor calls slow rescue effort ‘a total disgr…",
        f"Mayor calls slow res... {LINK}",
        "Mayor calls slow…",
        "Tsunami warning lifted",
        "Aid Comes Late ... But Via Drones",
        OPENING,
        f"{HEADLINE}: A powerful earthquake destroyed hund... {LINK}",
        f"{HEADLINE}: A powerful earthq... {LINK}",
        f"{HEADLINE}: A pow... {LINK}",
        f"{HEADLINE}\n{OPENING}",
        "チリで地震、40人が死亡",
    ],
)
def test_headline_or_opening_sentence_is_an_echo(judge, text):
    assert judge(post(text)) == [Judgement(share="echo")]


@pytest.mark.parametrize(
    "text", ["", LINK, f"@ann @bo@host.example {LINK} #sad", f"{LINK} via @ann", f"👉 Read: {LINK}"]
)
def test_post_without_words_is_a_bare_link(judge, text):
    assert judge(post(text)) == [Judgement(share="bare link")]


@pytest.mark.parametrize(
    ("shared", "reason"),
    [
        (post("I hate this", repost=True), "repost"),
        (post("RT @ann: I hate this"), "repost"),
        (post("@bo #quake RT @ann: I hate this"), "repost"),
        (post(LINK, quote_of="17"), "repost"),
        (post("Our sad report", author="The Daily Planet"), "publisher"),
        (post("Our sad report", author="@DailyPlanetNews"), "publisher"),
        (post("Our sad report", author="dailyplanet@host.example"), "publisher"),
        (post("Our sad report", author="harbourwire.example"), "publisher"),
        (post("Our sad report", author="harbourwire.bsky.social"), "publisher"),
        (post("Terrible quake", bot=True), "bot"),
        (post("Terrible quake", author="@quake_bot"), "bot"),
    ],
)
def test_reposts_publishers_and_bots_are_shares(judge, shared, reason):
    assert judge(shared) == [Judgement(share=reason)]


@pytest.mark.parametrize("author", ["talbot", "dailyplanetfan", "ann@harbourwire.example", "news"])
def test_person_with_a_similar_name_is_scored(judge, author):
    assert judge(post("This is awful", author=author))[0].sentiment.label == "negative"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (f"So proud of the rescuers! {HEADLINE}", "positive"),
        (f"{QUOTING} {LINK} Good for her", "positive"),
        (f"{HEADLINE} - Sad News", "negative"),
        (f"{HEADLINE} - Heartbreaking", "negative"),
        (f"{HEADLINE} 😢", "negative"),
        (f"😡 {LINK}", "negative"),
        ("Great work RT @ann: this is a horrible, awful disaster", "positive"),
        ("A total disgrace", "negative"),
        ("A total disgrace...", "negative"),
        ("The slow rescue effort is awful", "negative"),
        ("Rescuers are heroes, thank you", "positive"),
        (f"A total disgrace! {QUOTING}", "negative"),
    ],
)
def test_only_the_authors_own_words_are_scored(judge, text, label):
    [judgement] = judge(post(text))
    assert judgement.share is None
    assert judgement.sentiment.label == label


def test_comment_scores_the_same_with_and_without_the_headline(judge):
    alone, quoting = judge(post("So proud!"), post(f"So proud! BREAKING: {HEADLINE} {LINK}"))
    assert alone == quoting


@pytest.mark.parametrize("lang", ["de", None])
def test_other_language_is_not_scored_but_can_be_a_share(judge, lang):
    judgements = judge(post("Wie traurig", lang=lang), post(HEADLINE, lang=lang), post("Love it"))
    assert judgements[:2] == [Judgement(), Judgement(share="echo")]
    assert judgements[2].sentiment.label == "positive"


@pytest.mark.parametrize("story", [None, "another"])
def test_headline_is_an_echo_only_on_its_own_story(judge, story):
    assert judge(post(HEADLINE, story=story))[0].share is None


def test_no_posts_give_no_judgements(judge):
    assert judge() == []


def test_any_comment_survives_beside_any_quoted_headline():
    rng = random.Random(0)
    words = [first + second for first in ("ka", "lo", "mi", "tu") for second in "bcdfghjklmnp"]
    for _ in range(200):
        titles = [" ".join(rng.sample(words, rng.randint(3, 12))) for _ in range(10)]
        detector = ShareDetector([article(title) for title in titles])
        title = rng.choice(titles)
        comment = rng.choice(["wow", "not again", "what a truly awful week"])
        text = rng.choice([f"{comment}! {title}", f"{title.title()} {comment}"])
        assert detector.voice(post(title)).share == "echo"
        assert detector.voice(post(text)).own_words.strip("! \n") == comment


@pytest.mark.parametrize(
    "text",
    [
        "Hundreds of homes destroyed by Chile earthquake",
        f"{HEADLINE}, homes destroyed",
        f"VIDEO: Toll from powerful Chile earthquake climbs {LINK}",
        f"Valley Wire: Chile counts homes lost to earthquake {LINK}",
        f"{HEADLINE}: SANTIAGO — Buildings swayed for a minute as residents ran outs... {LINK}",
    ],
)
def test_news_in_other_words_is_an_echo(judge, text):
    assert judge(post(text)) == [Judgement(share="echo")]


@pytest.mark.parametrize(
    "own",
    [
        post(f"My home was destroyed by the Chile earthquake {LINK}"),
        post("Hundreds of homes destroyed by Chile earthquake 😢"),
        post(f"Hundreds of homes destroyed by Chile earthquake. Gutted {LINK}"),
        post(f"Gutted. {HEADLINE}: Buildings swayed for a minute as resid... {LINK}"),
        post("Greedy builders destroyed hundreds of homes in Chile"),
        post("Hundreds of homes destroyed by Chile earthquake", reply_to="17"),
        post("Hundreds of homes destroyed by Chile earthquake", lang="de"),
    ],
)
def test_comment_in_the_storys_words_is_no_share(judge, own):
    assert judge(own)[0].share is None
