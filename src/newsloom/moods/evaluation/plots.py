"""The experiments as plots."""

import io
from itertools import groupby

from newsloom.extras import needing
from newsloom.moods.evaluation.experiments import Experiments
from newsloom.moods.evaluation.report import FILTER_NAMES

with needing("train"):
    from matplotlib.figure import Figure


def experiment_plots(found: Experiments) -> bytes:
    """A PNG of F1 against k, of space, and of time against size."""
    figure = Figure(figsize=(14, 4.2), layout="constrained")
    quality, space, time = figure.subplots(1, 3)
    for (setting, bloom), run in groupby(found.quality, lambda q: (q.setting, q.bloom)):
        points = [(each.k, each.f1) for each in run]
        quality.plot(
            *zip(*points, strict=True),
            "x--" if bloom else "o-",
            label=f"{setting}, {FILTER_NAMES[bloom]}",
        )
    quality.set(title="The effect of k", xlabel="k", ylabel="macro F1")
    quality.legend()
    space.bar([FILTER_NAMES[s.bloom] for s in found.space], [s.bytes / 1e6 for s in found.space])
    space.set(title="Space of the vectors", ylabel="MB")
    for bloom, name in FILTER_NAMES.items():
        timed = [(each.posts, each.seconds) for each in found.timings if each.bloom == bloom]
        time.plot(*zip(*timed, strict=True), marker="o", label=name)
    time.set(title="Time against size", xlabel="posts", ylabel="seconds", xlim=0, ylim=0)
    time.locator_params("x", nbins=5)
    time.legend()
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=100)
    return image.getvalue()
