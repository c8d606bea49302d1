"""The `newsloom` command. Each command imports what it needs when it runs, so help is instant."""

import signal
import sys

import typer

from newsloom.cli import (
    add,
    backup,
    collect,
    correct,
    demo,
    evaluate,
    export,
    import_,
    metagraph,
    moods,
    phrases,
    remove,
    restore,
    retry,
    sentiment,
    serve,
    sources,
    status,
    tokens,
    users,
    worker,
)
from newsloom.cli.terminal import tell
from newsloom.errors import NewsloomError

app = typer.Typer(
    help="Newsloom weaves news and social posts into stories, and shows how the public reacts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
app.command()(serve.serve)
app.command()(worker.worker)
app.command()(add.add)
app.command()(remove.remove)
app.command()(sources.sources)
app.command()(collect.collect)
app.command("import")(import_.import_files)
app.command()(export.export)
app.command()(metagraph.metagraph)
app.command()(phrases.phrases)
app.command()(status.status)
app.command()(retry.retry)
app.command()(backup.backup)
app.command()(restore.restore)
app.add_typer(correct.app, name="correct")
app.add_typer(users.app, name="users")
app.add_typer(tokens.app, name="tokens")
app.add_typer(sentiment.app, name="sentiment")
app.add_typer(moods.app, name="moods")
app.add_typer(evaluate.app, name="evaluate")


def main() -> None:
    # Unwinding as for Ctrl-C gives back the lease and removes the demo's folder.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="newsloom")
    except (NewsloomError, OSError) as error:
        tell(f"Error: {error}")
        sys.exit(1)
