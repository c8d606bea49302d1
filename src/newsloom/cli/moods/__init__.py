"""`newsloom moods`."""

import typer

from newsloom.cli.moods import evaluate, label, predict, train
from newsloom.cli.option_groups import with_option_groups

app = typer.Typer(
    help="Learn moods from the emoticons, emoji and hashtags in posts.", no_args_is_help=True
)
for command in (label.label, train.train, predict.predict, evaluate.evaluate):
    app.command()(with_option_groups(command))
