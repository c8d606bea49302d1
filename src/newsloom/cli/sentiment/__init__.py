"""`newsloom sentiment`."""

import typer

from newsloom.cli.option_groups import with_option_groups
from newsloom.cli.sentiment import evaluate, predict, serve, train

app = typer.Typer(help="Train, score and use sentiment models.", no_args_is_help=True)
for command in (train.train, evaluate.evaluate, predict.predict, serve.serve):
    app.command()(with_option_groups(command))
