import json
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.reading import read_with_progress
from newsloom.cli.terminal import progress_bars, show
from newsloom.errors import NewsloomError
from newsloom.records import Article

if TYPE_CHECKING:
    from newsloom.stories.scores import Scores

app = typer.Typer(help="Score Newsloom against labelled data.", no_args_is_help=True)


@app.command()
def stories(
    file: Annotated[Path, typer.Argument(help="A table of articles with a story column.")],
    method: Annotated[
        Literal["learned", "paper", "tfidf", "jaccard"] | None,
        typer.Option(help="How stories are woven.  [default: the desk's setting]"),
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0.001,
            max=1,
            help="For learned, the least probability at which stories merge; for the others, the "
            "greatest distance at which an article joins.  [default: the method's own]",
        ),
    ] = None,
    same_day: Annotated[
        bool, typer.Option("--same-day", help="Count only pairs of articles from one day.")
    ] = False,
    as_json: options.AsJson = False,
    columns: options.Columns = None,
    date_order: options.DateOrder = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    home: options.Home = None,
) -> None:
    """Weave a table of articles, and score the stories against its `story` column.

    The desk is left as it is.
    """
    from newsloom.home import settings_of
    from newsloom.stories import Loom, score_stories
    from newsloom.tables import ItemRow, read_items

    reading = options.read_options(columns, date_order, timezone, encoding, sheet)
    table = read_items(
        file, kind="article", first_seen=datetime.now(UTC), options=reading, also=["story"]
    )
    rows = [row for row in read_with_progress(table, file) if isinstance(row, ItemRow)]
    truth = {row.item.id: story.casefold() for row in rows if (story := row.extra["story"])}
    if not truth:
        raise NewsloomError(f"No row of {file.name} has a story to score against.")
    loom = Loom(settings_of(home).with_method(method, threshold))
    with progress_bars() as bars:
        bar = bars.add_task("Weaving", total=len(rows))
        articles = (row.item for row in rows if isinstance(row.item, Article))
        loom.add(articles, on_progress=lambda done: bars.update(bar, completed=done))
    found = [
        article for story in loom.stories().values() for article in story if article.id in truth
    ]
    scores = score_stories(
        [truth[article.id] for article in found],
        [article.story for article in found],
        [article.time.date() for article in found] if same_day else None,
    )
    show(_as_json(scores) if as_json else _as_text(scores))


def _as_json(scores: "Scores") -> str:
    report = asdict(scores)
    report["pairwise"]["f1"], report["bcubed"]["f1"] = scores.pairwise.f1, scores.bcubed.f1
    return json.dumps(report)


def _as_text(scores: "Scores") -> str:
    lines = [
        f"{scores.articles:,} articles: {scores.found_stories:,} stories found, "
        f"{scores.true_stories:,} true stories",
        f"{'':<10}{'precision':>10}{'recall':>8}{'F1':>8}",
    ]
    for name, measure in (("pairwise", scores.pairwise), ("B-cubed", scores.bcubed)):
        lines.append(
            f"{name:<10}{measure.precision:>10.3f}{measure.recall:>8.3f}{measure.f1:>8.3f}"
        )
    return "\n".join(lines)
