"""Run as `python -m benchmarks.drill DATA [PART...]`, on Linux. It exits with 1 on any problem.

An undisturbed embedded import always runs first, as the reference for both F1 and the rate.
"""

import argparse
import signal
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.drill.audit import audit
from benchmarks.drill.cluster import ClusterDrill
from benchmarks.drill.deployment import Deployment, deployed
from benchmarks.drill.embedded import drill_embedded
from benchmarks.drill.news import from_data
from benchmarks.drill.speed import cluster_rate, shortfalls, writer_ceiling
from tests.servers import Mongo, Rabbit

PARTS = ("rates", "ceiling", "cluster", "embedded")
say = partial(print, flush=True)


def main(arguments: argparse.Namespace, stack: ExitStack) -> list[str]:
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="drill-")))
    news, parts = from_data(arguments.data, arguments.items, folder), arguments.parts or PARTS
    undisturbed = stack.enter_context(deployed(folder / "undisturbed"))
    rate = undisturbed.timed_import(news)
    reference = audit(undisturbed.store, news)
    problems = list(reference.problems)
    say(f"embedded: {news.items:,} items, {rate:.0f} a second, pairwise F1 {reference.f1:.3f}")

    def check(name: str, desk: Deployment, on_the_way: list[str]) -> None:
        found = audit(desk.store, news)
        wrong = [f"{name}: {problem}" for problem in on_the_way + found.against(reference)]
        say(f"{name}: pairwise F1 {found.f1:.3f}, {len(wrong)} problems")
        problems.extend(wrong)

    with ExitStack() as servers:
        if set(parts) != {"embedded"}:
            mongo = servers.enter_context(Mongo(folder / "mongo"))
            rabbit = servers.enter_context(Rabbit(folder / "rabbit"))
        if "rates" in parts:
            cores, rates = psutil.Process().cpu_affinity(), {}
            for name, pinned in (("one", cores[:1]), ("two", cores[:2])):
                with deployed(folder / name, mongo.url(name), rabbit.url) as desk:
                    rates[name] = cluster_rate(desk, news, pinned)
                    check(f"cluster of {name}, {rates[name]:.0f} a second", desk, [])
            share, gain = rates["two"] / rate, rates["two"] / rates["one"]
            say(f"two workers: {share:.0%} of embedded, {gain:.2f} times one")
            problems += shortfalls(share, gain)
        if "ceiling" in parts:
            with deployed(folder / "ceiling", mongo.url("ceiling")) as desk:
                ceilings = writer_ceiling(undisturbed.store, desk.store, arguments.ceiling_items)
            for name, each in zip(("weaving", "weaving and aggregating"), ceilings, strict=True):
                say(f"{name}: {each:.0f} a second, {each * 86_400 / 1e6:.1f} million a day")
        if "cluster" in parts:
            with deployed(folder / "cluster", mongo.url("cluster"), rabbit.url) as desk:
                drill = ClusterDrill(desk, news, mongo, rabbit)
                check("cluster drill", desk, drill.run(say=lambda line: say(f"  {line}")))
    if "embedded" in parts:
        with deployed(folder / "killed") as desk:
            check("embedded drill", desk, drill_embedded(desk, news, arguments.kills))
    return problems


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--items", type=int, default=20_000)
    parser.add_argument("--ceiling-items", type=int, default=6_000)
    parser.add_argument("--kills", type=int, default=50)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    if "rates" in (arguments.parts or PARTS) and len(psutil.Process().cpu_affinity()) < 2:
        parser.error("the part rates needs two cores")
    # Unwinding ends the servers, which a signal to this process would not reach.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        sys.exit("\n".join(main(arguments, stack)) or 0)
