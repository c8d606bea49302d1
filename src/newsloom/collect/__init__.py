"""Collection: adding sources, polling them, and turning what they show into articles and posts.

Each part uses only those below it:

- `sources`: adding and removing sources, and how each is doing
- `polling`: when each source is polled, once or for as long as the desk runs
- `files`, `table_rows`: saved files, for `newsloom import`
- `news`, `networks`: one poll of a feed or of a social network
- `fetching`: HTTP within limits of time, size and reach
- `formats`: the parsers, which do no I/O

The names in __init__.pyi are imported at their first use, since the HTTP client is slow to load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
