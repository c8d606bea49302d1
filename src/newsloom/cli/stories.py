from heapq import nlargest
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import count, show, tell
from newsloom.records import Story

_TIED_NAMES_SHOWN = 3


def stories(
    since: options.Since = None,
    until: options.Until = None,
    search: options.Search = "",
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 10,
    home: options.Home = None,
) -> None:
    """List the biggest stories, with who was first and how the public reacts.

    The biggest has the most publishers, and then the most articles. A period selects the stories
    that began in it, and a search those that have such an article.
    """
    from newsloom.export import Selection, select_stories
    from newsloom.home import existing_home, open_desk

    start, end = options.read_period(since, until)
    with open_desk(existing_home(home)) as desk:
        found = select_stories(desk.store, Selection(words=search, since=start, until=end))
        biggest = nlargest(limit, found, lambda each: each.size)
    if biggest:
        show("\n\n".join(map(describe, biggest)))
    else:
        tell(f"No story was found in {desk.home}.")


def describe(story: Story) -> str:
    lines = [story.headline, _coverage(story), _first(story), _reaction(story)]
    return "\n  ".join(filter(None, lines))


def _coverage(story: Story) -> str:
    sizes = count(story.articles, "article")
    if story.publishers:
        sizes += f" from {count(len(story.publishers), 'publisher')}"
    if story.independent_publishers < len(story.publishers):
        sizes += f", {story.independent_publishers:,} independent"
    return f"{sizes}; story {story.id}"


def _first(story: Story) -> str | None:
    if not story.first_report:
        return None
    names = story.first_report.publishers
    who = ", ".join(names) if len(names) <= _TIED_NAMES_SHOWN else count(len(names), "publisher")
    tie = " (a tie)" if len(names) > 1 else ""
    return f"first: {who}{tie}, {story.first_report.published.isoformat()}"


def _reaction(story: Story) -> str | None:
    if not story.posts:
        return None
    percentages = story.reaction.percentages
    if percentages is None:
        return f"{count(story.posts, 'post')}; too few authors to give their tone"
    tones = ", ".join(f"{percent}% {polarity}" for polarity, percent in percentages.items())
    return f"{count(story.posts, 'post')}; tone of {story.reaction.sample:,} authors: {tones}"
