"""`newsloom sentiment`."""

import typer

from newsloom.cli.sentiment import evaluate, predict, serve, train

app = typer.Typer(help="Train, score and use sentiment models.", no_args_is_help=True)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(predict.predict)
app.command()(serve.serve)
