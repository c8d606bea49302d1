"""A story's reaction by platform, language, place, and what the sources say of the authors."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from newsloom.aggregate.reaction import reaction, voice
from newsloom.records import Post, Reaction

_MOST_FACETS = 8
_MOST_GROUPS = 12
# A smaller group would tell what a person thinks, not what people do.
_FEWEST_AUTHORS = 3


def reaction_by_facet(posts: Sequence[Post]) -> dict[str, dict[str, Reaction]]:
    """An author has one voice in each group that they posted in. Nothing is inferred."""
    facets: defaultdict[str, defaultdict[str, list[tuple[str, Post]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for post in posts:
        own = {"platform": post.platform, "language": post.lang, "place": post.place}
        for facet, value in {**post.attributes, **own}.items():
            if value:
                facets[facet][value.casefold()].append((value, post))
    order = dict.fromkeys(["platform", "language", "place", *sorted(facets)])
    found = [(facet, _largest(list(facets[facet].values()))) for facet in order]
    return dict([(facet, groups) for facet, groups in found if groups][:_MOST_FACETS])


def _largest(groups: Sequence[Sequence[tuple[str, Post]]]) -> dict[str, Reaction]:
    sized = [(len({voice(post) for _, post in group if not post.share}), group) for group in groups]
    sized.sort(key=lambda pair: -pair[0])
    found = {
        Counter(value for value, _ in group).most_common(1)[0][0]: reaction([p for _, p in group])
        for authors, group in sized[:_MOST_GROUPS]
        if authors >= _FEWEST_AUTHORS
    }
    return {name: tone for name, tone in found.items() if not 0 < tone.sample < _FEWEST_AUTHORS}
