"""MR-SAT: moods learned from the emoticons, emoji and hashtags in posts. See docs/moods.md.

`steps` has the paper's four jobs. `model` runs them on one machine, and `spark` on a cluster.
The names in __init__.pyi are imported at their first use, since most of them load Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
