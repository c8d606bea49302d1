"""A story's metagraph as a drawing: one column for each kind of vertex, inside the story's frame.

The columns stand in an order in which every edge joins two neighbours or stays within one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap

from newsloom.aggregate.metagraph import Edge, Vertex

# The kind of a column's vertices, its title and its width.
_COLUMNS = (
    ("entity", "Entities", 150),
    ("sentence", "Sentences", 200),
    ("article", "Articles", 230),
    ("post", "Posts", 220),
    ("polarity", "Polarities", 110),
)
_MARGIN, _PADDING, _GAP, _TOP = 20, 10, 64, 84
_LINE, _ROW_GAP, _CHARACTER = 15, 8, 6.3
_RELATED_WIDTH, _RELATED_DROP, _NARROWEST = 210, 44, 760


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.y + self.height / 2


@dataclass(frozen=True, slots=True)
class Node:
    vertex: Vertex
    box: Box
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class Column:
    """The articles lie directly in the story; each other column is a metavertex of its own."""

    title: str
    box: Box
    is_metavertex: bool


@dataclass(frozen=True, slots=True)
class Link:
    edge: Edge
    source: Vertex
    target: Vertex
    path: str


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    story: Node
    columns: Sequence[Column]
    nodes: Sequence[Node]
    links: Sequence[Link]


def draw(graph: Vertex) -> Drawing:
    """The graph's first vertex is the story, and the others are related stories."""
    story, *related = graph.vertices
    leaves = [leaf for vertex in story.vertices for leaf in vertex.vertices or [vertex]]
    # Posts of one tone stand together, so that their edges do not cross.
    tones = {edge.source: edge.target for edge in story.edges if edge.kind == "tone"}
    leaves.sort(key=lambda leaf: tones.get(leaf.id, ""))
    stacks = [
        (kind, title, width, vertices)
        for kind, title, width in _COLUMNS
        if (vertices := [leaf for leaf in leaves if leaf.kind == kind])
    ]
    depth = max((len(each) * _pitch(kind) for kind, _, _, each in stacks), default=0)
    columns: list[Column] = []
    nodes: list[Node] = []
    x = _MARGIN + _PADDING
    for kind, title, width, vertices in stacks:
        around = Box(x - _PADDING, _TOP - 32, width + 2 * _PADDING, depth + 36)
        columns.append(Column(title, around, is_metavertex=kind != "article"))
        nodes += _stacked(vertices, x, width, depth)
        x += width + _GAP
    width = max(x - _GAP + _PADDING + _MARGIN, _NARROWEST)
    frame = _node(story, Box(1, 1, width - 2, _TOP + depth + _MARGIN), lines=1, character=10)
    links = _links(story.edges, nodes)
    beneath = _beneath(related, frame)
    links += _hung(graph.edges, frame, beneath)
    height = max(node.box.y + node.box.height for node in (frame, *beneath)) + 2
    return Drawing(width, height, frame, columns, [*nodes, *beneath], links)


def _line_count(kind: str) -> int:
    return {"sentence": 5, "entity": 1, "polarity": 1}.get(kind, 2)


def _pitch(kind: str) -> int:
    return _line_count(kind) * _LINE + 12 + _ROW_GAP


def _node(vertex: Vertex, box: Box, lines: int, character: float = _CHARACTER) -> Node:
    label = str(vertex.attributes.get("label", ""))[:400]
    fitted = wrap(label, int((box.width - 16) / character), max_lines=lines, placeholder="…")
    return Node(vertex, box, fitted)


def _stacked(vertices: Sequence[Vertex], x: int, width: int, depth: int) -> list[Node]:
    """Spread evenly over the depth of the longest column."""
    kind, step = vertices[0].kind, depth // len(vertices)
    top, height = _TOP + (step - _pitch(kind)) // 2, _pitch(kind) - _ROW_GAP
    return [
        _node(vertex, Box(x, top + n * step, width, height), _line_count(kind))
        for n, vertex in enumerate(vertices)
    ]


def _beneath(stories: Sequence[Vertex], frame: Node) -> list[Node]:
    fitting = stories[: int(frame.box.width // (_RELATED_WIDTH + _MARGIN))]
    y, height = frame.box.y + frame.box.height + _RELATED_DROP, _pitch("story") - _ROW_GAP
    return [
        _node(story, Box(_MARGIN + n * (_RELATED_WIDTH + _MARGIN), y, _RELATED_WIDTH, height), 2)
        for n, story in enumerate(fitting)
    ]


def _links(edges: Sequence[Edge], nodes: Sequence[Node]) -> list[Link]:
    by_id = {node.vertex.id: node for node in nodes}
    ends = ((edge, by_id[edge.source], by_id[edge.target]) for edge in edges)
    return [Link(edge, a.vertex, b.vertex, _curve(a.box, b.box)) for edge, a, b in ends]


def _hung(edges: Sequence[Edge], frame: Node, beneath: Sequence[Node]) -> list[Link]:
    return [
        Link(edge, frame.vertex, node.vertex, f"M{node.box.x + 24} {node.box.y}v-{_RELATED_DROP}")
        for node in beneath
        for edge in edges
        if node.vertex.id in (edge.source, edge.target)
    ]


def _curve(a: Box, b: Box) -> str:
    if a.x == b.x:
        bulge = a.x - min(14 + abs(a.y - b.y) / 10, _GAP * 0.6)
        return f"M{a.x} {a.middle}C{bulge:.0f} {a.middle} {bulge:.0f} {b.middle} {b.x} {b.middle}"
    start, end = (a.x + a.width, b.x) if a.x < b.x else (a.x, b.x + b.width)
    half = (start + end) / 2
    return f"M{start} {a.middle}C{half} {a.middle} {half} {b.middle} {end} {b.middle}"
