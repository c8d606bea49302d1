"""The paper's description layer: stories as vertices that hold graphs. A view, not an engine."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, get_args

from newsloom.records import Article, Item, Polarity, Post, Relation, Story
from newsloom.text.headlines import headline

Value: TypeAlias = str | int | float


@dataclass(frozen=True, slots=True)
class Edge:
    source: str
    target: str
    kind: str
    attributes: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Vertex:
    """One that holds `vertices`, and the `edges` between them, is a metavertex."""

    id: str
    kind: str
    attributes: Mapping[str, Value] = field(default_factory=dict)
    vertices: Sequence["Vertex"] = ()
    edges: Sequence[Edge] = ()


def metagraph(stories: Sequence[Vertex], relations: Iterable[Relation]) -> Vertex:
    """An edge joins two stories only if both are in the graph."""
    present = {story.id for story in stories}
    edges = {
        frozenset((edge.story, edge.other)): Edge(
            edge.story, edge.other, "related", {"likeness": edge.likeness}
        )
        for edge in relations
        if {edge.story, edge.other} <= present
    }
    return Vertex("metagraph", "metagraph", {"format": 1}, stories, list(edges.values()))


def story_vertex(story: Story, articles: Sequence[Article], posts: Sequence[Post]) -> Vertex:
    def part(name: str, vertices: Sequence[Vertex]) -> list[Vertex]:
        return [Vertex(f"{story.id}.{name}", name, vertices=vertices)] if vertices else []

    entities = [
        Vertex(f"{story.id}.entity.{n}", "entity", {"label": entity.name, "type": entity.type})
        for n, entity in enumerate(story.entities)
    ]
    sentences = [
        Vertex(f"{story.id}.sentence.{n}", "sentence", {"label": quote.text})
        for n, quote in enumerate(story.summary)
    ]
    polarities = {
        name: Vertex(
            f"{story.id}.{name}",
            "polarity",
            {"label": name, "authors": getattr(story.reaction, name)},
        )
        for name in get_args(Polarity)
    }
    edges = [
        *(
            Edge(item.id, item.placement.nearest, _tie(item), {"score": item.placement.score})
            for item in (*articles, *posts)
            if item.placement and item.placement.nearest
        ),
        *(
            Edge(sentence.id, quote.article, "quoted from")
            for sentence, quote in zip(sentences, story.summary, strict=True)
        ),
        *(
            Edge(vertex.id, sentence.id, "named in")
            for vertex, entity in zip(entities, story.entities, strict=True)
            for sentence, quote in zip(sentences, story.summary, strict=True)
            if entity.name in quote.text
        ),
        *(Edge(p.id, polarities[p.sentiment.label].id, "tone") for p in posts if p.sentiment),
    ]
    # What a founding article was nearest to, or what an editor has since moved, lies elsewhere.
    inside = {item.id for item in (*articles, *posts)} | {v.id for v in polarities.values()}
    inside |= {sentence.id for sentence in sentences}
    return Vertex(
        story.id,
        "story",
        {
            "label": story.headline,
            "lang": story.lang,
            "articles": story.articles,
            "posts": story.posts,
        },
        [
            *(_item_vertex(a, label=headline(a), publisher=a.publisher) for a in articles),
            *part("posts", [_item_vertex(p, label=p.text, author=p.author) for p in posts]),
            *part("entities", entities),
            *part("sentences", sentences),
            *part("polarities", list(polarities.values()) if posts else []),
        ],
        [edge for edge in edges if edge.target in inside],
    )


def _item_vertex(item: Item, **own: str | None) -> Vertex:
    attributes: dict[str, Value | None] = {**own, "url": item.url}
    if item.published:
        attributes["published"] = item.published.isoformat()
    if placement := item.placement:
        attributes |= {"rule": placement.rule, "score": placement.score}
        attributes |= {f"evidence.{name}": value for name, value in placement.evidence.items()}
    return Vertex(item.id, item.kind, {k: v for k, v in attributes.items() if v is not None})


def _tie(item: Item) -> str:
    assert item.placement
    if isinstance(item, Article):
        return "copy of" if item.copy_of else "nearest"
    return item.placement.rule
