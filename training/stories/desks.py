"""Desks of many kinds, made from the corpus: what one scorer has to get right all at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from newsloom.records import Post
from training.stories.corpus import NOW, Corpus, Labelled
from training.stories.look_alikes import look_alikes

_TEASER_WORDS = 30
_BRIEF_WORDS = 60
_PART_WORDS = 250
# Days of headlines are taken in runs, so that yesterday's stories get in the way.
_HELD_OUT_DAYS = slice(8, 12)
_TRAINING_RUNS = (slice(0, 3), slice(14, 18), slice(25, 29), slice(38, 40))
_THINNED_DAYS = slice(13, None, 3)


@dataclass(frozen=True)
class Desk:
    """Articles to weave, then posts to link. A `family` is weighed and scored as one."""

    family: str
    articles: Sequence[Labelled]
    posts: Sequence[Labelled] = ()
    same_day_only: bool = False


def training_desks(corpus: Corpus, random: Random) -> list[Desk]:
    articles, _ = corpus.articles
    desks = [_headline_desk(corpus.headline_days[run]) for run in _TRAINING_RUNS]
    for day in corpus.headline_days[_THINNED_DAYS]:
        desks += _thin_headline_desks(corpus, day, random)
    desks += _article_desks(corpus, articles, random)
    desks += _crisis_desks(corpus, random)
    posts = corpus.claim_posts[200:] + corpus.chatter[0::3] + corpus.chatter[1::3]
    desks.append(Desk("claims", _crowded_day(corpus, articles, random), posts))
    desks += _look_alike_desks(corpus.headline_days[_THINNED_DAYS], articles, random)
    return desks


def held_out_desks(corpus: Corpus, random: Random) -> list[Desk]:
    _, articles = corpus.articles
    days = corpus.headline_days[_HELD_OUT_DAYS]
    desks = [_headline_desk(days)]
    for day in days:
        desks += _thin_headline_desks(corpus, day, random)
    desks += _article_desks(corpus, articles, random)
    desks += _look_alike_desks(days[:2], articles[::2], random)
    desks.append(Desk("sample", corpus.sample))
    posts = corpus.claim_posts[:200] + corpus.chatter[2::3]
    desks.append(Desk("claims", corpus.claims, posts))
    return desks


def _headline_desk(days: list[list[Labelled]]) -> Desk:
    return Desk("headlines", [row for day in days for row in day], same_day_only=True)


def _crowded_day(corpus: Corpus, articles: list[Labelled], random: Random) -> list[Labelled]:
    """A thousand feeds' day: real events among ten thousand lone items on the same few people."""
    chosen = set(random.sample(sorted({row.story for row in articles}), 250))
    reports = [_teaser(row) for row in articles if row.story in chosen]
    reports += random.sample(corpus.headline_days[0], 1500)
    rows = corpus.claims + [row.but("undated", published=None) for row in reports]
    return random.sample(rows, len(rows))


def _thin_headline_desks(corpus: Corpus, day: list[Labelled], random: Random) -> Iterator[Desk]:
    """A desk with a few feeds sees a few headlines of each story. The others serve as posts."""
    for share in (0.02, 0.08):
        shuffled = random.sample(day, len(day))
        kept = int(share * len(day))
        posts = [_title_as_post(row) for row in shuffled[kept : kept + 60]]
        yield Desk("few headlines", shuffled[:kept], posts + random.sample(corpus.chatter[::3], 20))


def _article_desks(corpus: Corpus, articles: list[Labelled], random: Random) -> Iterator[Desk]:
    yield Desk("articles", articles)
    for _ in range(2):
        yield Desk("mixed", [random.choice(_forms(row)) for row in articles])
    # With dates gone, a sample spread over years is a busy day with many unrelated events.
    stories = sorted({row.story for row in articles})
    for _ in range(8):
        chosen = set(random.sample(stories, 90))
        rows = [row for row in articles if row.story in chosen]
        random.shuffle(rows)
        bodies = [row.but("body", title="", published=None) for row in rows]
        posts = [_title_as_post(row) for row in rows[::2] + random.sample(articles, 30)]
        yield Desk("undated", bodies, posts + random.sample(corpus.chatter[::3], 20))
        # No story here has more than three articles; their later parts stand in for more.
        more = [*bodies, *(part for row in rows for part in _later_parts(row))]
        yield Desk("large", random.sample(more, len(more)))
    for _ in range(12):
        chosen = set(random.sample(stories, 25))
        briefs = [brief for row in articles if row.story in chosen for brief in _briefs(row)]
        yield Desk("briefs", random.sample(briefs, len(briefs)))


def _look_alike_desks(
    days: list[list[Labelled]], articles: list[Labelled], random: Random
) -> Iterator[Desk]:
    """Small desks, on which no crowd of other stories warns that an event is of a common kind."""
    headlines = [row for day in days for row in random.sample(day, min(len(day), 600))]
    pairs = list(look_alikes(headlines + [_teaser(row) for row in articles], random))
    random.shuffle(pairs)
    while pairs:
        size = random.choice([1, 3, 10])
        rows, pairs = [row for pair in pairs[:size] for row in pair], pairs[size:]
        yield Desk("look-alikes", random.sample(rows, len(rows)))


def _crisis_desks(corpus: Corpus, random: Random) -> Iterator[Desk]:
    reports, posts = corpus.crises
    events = sorted({row.story for row in reports})
    for share in (0.03, 0.03, 0.1, 0.1, 0.3):
        # Posts about the disasters that are left out must not settle for a look-alike.
        covered = set(random.sample(events, 18))
        rows = [row for row in reports if row.story in covered and random.random() < share]
        others = random.sample(posts[::4], 400) + random.sample(corpus.chatter[::3], 100)
        yield Desk("crises", rows, others)


def _forms(row: Labelled) -> list[Labelled]:
    return [row, _teaser(row), row.but("headline", text="")]


def _teaser(row: Labelled) -> Labelled:
    return row.but("teaser", text=" ".join(row.item.text.split()[:_TEASER_WORDS]))


def _later_parts(row: Labelled) -> Iterator[Labelled]:
    words = row.item.text.split()
    for start in range(_PART_WORDS, min(len(words) - 100, 3 * _PART_WORDS), _PART_WORDS):
        yield row.but(f"from {start}", title="", text=" ".join(words[start:]), published=None)


def _briefs(row: Labelled) -> Iterator[Labelled]:
    """Short reports, cut from the top of one article. The first has its title."""
    words = row.item.text.split()
    for start in range(0, min(len(words) - _BRIEF_WORDS, 3 * _BRIEF_WORDS), _BRIEF_WORDS):
        text, title = " ".join(words[start:][:_BRIEF_WORDS]), "" if start else row.item.title
        yield row.but(f"brief {start}", title=title, text=text, published=None)


def _title_as_post(row: Labelled) -> Labelled:
    post = Post(id=f"{row.item.id}/post", first_seen=NOW, text=row.item.title, lang="en")
    return Labelled(post, row.story)
