from newsloom.aggregate.typical import typical_posts
from newsloom.records import Sentiment
from tests.desk import post


def test_people_speaking_go_before_news_that_was_not_known_for_a_share():
    news = [f"Governor: four dead in ferry disaster, toll {n}" for n in range(1000, 1003)]
    own = ["My cousin was aboard", "Such grief tonight", "Why did nobody act?"]
    clear, unclear = (Sentiment("negative", {"negative": sureness}) for sureness in (0.9, 0.5))
    posts = [post(text, sentiment=clear) for text in news + own]
    posts += [post(f"Hm {n}", sentiment=unclear) for n in range(6)]
    assert set(typical_posts(posts)["negative"]) == {each.id for each in posts[3:6]}
