"""A feed's or a page's bytes as text."""

import re

_DECLARATION = re.compile(
    rb"<(?:\?xml[^<>]*encoding|meta[^<>]*charset)\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE
)
_DECLARED_WITHIN_BYTES = 4096
# These show in the bytes themselves, and servers often label them as something else.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# What these labels mean on the web, by the WHATWG Encoding Standard.
_WEB_MEANINGS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "euc_kr": "cp949",
    "shift_jis_2004": "cp932",
}


def decode(body: bytes, charset: str | None = None) -> str:
    """`charset` is the HTTP header's. Only a document that declares none can be in any encoding."""
    import chardet
    from chardet.registry import lookup_encoding

    inside = _DECLARATION.search(body, 0, _DECLARED_WITHIN_BYTES)
    labels = filter(None, (charset, inside and inside[1].decode()))
    declared = [_WEB_MEANINGS.get(name, name) for name in map(lookup_encoding, labels) if name]
    assumed = declared[0] if declared else "utf-8"
    found = chardet.detect(
        body,
        max_bytes=len(body) + 1,
        prefer_superset=not declared,
        compat_names=False,
        include_encodings=[*_UNICODE, *declared] if declared else None,
        no_match_encoding=assumed,
    )
    return body.decode(found["encoding"] or assumed, "replace")
