"""A metagraph as nested GraphML, in which a metavertex is a node that holds a graph."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from newsloom.aggregate.metagraph import Value, Vertex

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_TYPES = {str: "string", int: "long", float: "double"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_graphml(root: Vertex) -> bytes:
    document = Element("graphml", xmlns=_NAMESPACE)
    keys: dict[str, Element] = {}

    def describe(element: Element, kind: str, attributes: Mapping[str, Value]) -> None:
        for name, value in {"kind": kind, **attributes}.items():
            key = f"{element.tag}.{name}"
            declaration = {"for": element.tag, "attr.name": name, "attr.type": _TYPES[type(value)]}
            keys.setdefault(key, Element("key", declaration, id=key))
            SubElement(element, "data", key=key).text = _NOT_IN_XML.sub(" ", str(value))

    def nest(parent: Element, holder: Vertex) -> None:
        graph = SubElement(parent, "graph", id=f"{holder.id}:", edgedefault="directed")
        for vertex in holder.vertices:
            node = SubElement(graph, "node", id=vertex.id)
            describe(node, vertex.kind, vertex.attributes)
            if vertex.vertices:
                nest(node, vertex)
        for edge in holder.edges:
            line = SubElement(graph, "edge", source=edge.source, target=edge.target)
            describe(line, edge.kind, edge.attributes)

    nest(document, root)
    describe(document[0], root.kind, root.attributes)
    document[:0] = keys.values()
    indent(document)
    return bytes(tostring(document, encoding="utf-8", xml_declaration=True))
