"""`newsloom moods`."""

import typer

from newsloom.cli.moods import evaluate, label, predict, train

app = typer.Typer(
    help="Learn moods from the emoticons, emoji and hashtags in posts.", no_args_is_help=True
)
app.command()(label.label)
app.command()(train.train)
app.command()(predict.predict)
app.command()(evaluate.evaluate)
