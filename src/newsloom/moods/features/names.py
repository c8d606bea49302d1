"""Features as a reader would write them: `so good`, `[what a _ !]`."""

from collections.abc import Iterator, Sequence

from newsloom.moods.features.occurrences import AS_PATTERN, MANNER_BITS, find_features
from newsloom.moods.features.tokens import WORD, Tokens
from newsloom.moods.features.word_classes import CONTENT, REGULAR, WordClasses
from newsloom.moods.method import Bloom
from newsloom.moods.numeric.threads import spans

_POSTS_AT_ONCE = 500


def name_features(
    texts: Sequence[str], tokens: Tokens, words: WordClasses, bloom: Bloom | None
) -> Iterator[dict[int, str]]:
    """For each post, the names of its features by key."""
    for posts in spans(len(texts), _POSTS_AT_ONCE):
        found, extents = find_features(tokens, posts, words, bloom, located=True)
        written, in_ngram, in_pattern = _spellings(texts, tokens, posts, words)
        named: list[dict[int, str]] = [{} for _ in texts[posts]]
        columns = (found.keys.tolist(), found.sources.tolist(), *extents.T.tolist())
        for key, source, first, last in zip(*columns, strict=True):
            post, manner = divmod(source, 1 << MANNER_BITS)
            if manner >= AS_PATTERN:
                name = f"[{''.join(in_pattern[first : last + 1])[1:]}]"
            else:
                name = written[first] + "".join(in_ngram[first + 1 : last + 1])
            named[post - posts.start].setdefault(key, name)
        yield from named


def _spellings(
    texts: Sequence[str], tokens: Tokens, posts: slice, words: WordClasses
) -> tuple[list[str], list[str], list[str]]:
    """Each token as written, and what it adds to the name of an n-gram and of a pattern."""
    written = [
        texts[post][start:end]
        for post in range(posts.start, posts.stop)
        for start, end in tokens.places[tokens.starts[post] : tokens.starts[post + 1]].tolist()
    ]
    span = slice(tokens.starts[posts.start], tokens.starts[posts.stop])
    kinds, classes = tokens.kinds[span], words.of(tokens.keys[span], tokens.kinds[span])
    in_ngram = [
        f" {word}" if kind == WORD else ""
        for word, kind in zip(written, kinds.tolist(), strict=True)
    ]
    in_pattern = [
        {CONTENT: " _", REGULAR: ""}.get(word_class, f" {word}")
        for word, word_class in zip(written, classes.tolist(), strict=True)
    ]
    return written, in_ngram, in_pattern
