"""The `newsloom` command. Each command imports what it needs when it runs, so help is instant."""

import signal
import sys
from collections.abc import Callable
from typing import Annotated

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
    stories,
    tokens,
    users,
    worker,
)
from newsloom.cli.terminal import show, tell
from newsloom.errors import NewsloomError

app = typer.Typer(
    help="Newsloom weaves news and social posts into stories, and shows how the public reacts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo.demo,
    "serve": serve.serve,
    "worker": worker.worker,
    "add": add.add,
    "remove": remove.remove,
    "sources": sources.sources,
    "collect": collect.collect,
    "import": import_.import_files,
    "stories": stories.stories,
    "export": export.export,
    "metagraph": metagraph.metagraph,
    "phrases": phrases.phrases,
    "status": status.status,
    "retry": retry.retry,
    "backup": backup.backup,
    "restore": restore.restore,
}
for _name, _command in _COMMANDS.items():
    # Left to Typer, the list of commands would cut each summary short with "...".
    app.command(_name, short_help=(_command.__doc__ or "").partition("\n")[0])(_command)
app.add_typer(correct.app, name="correct")
app.add_typer(users.app, name="users")
app.add_typer(tokens.app, name="tokens")
app.add_typer(sentiment.app, name="sentiment")
app.add_typer(moods.app, name="moods")
app.add_typer(evaluate.app, name="evaluate")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        show(f"newsloom {version('newsloom')}")
        raise typer.Exit


@app.callback()
def _own_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Unwinding as for Ctrl-C gives back the lease and removes the demo's folder.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="newsloom")
    except NewsloomError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except UnicodeEncodeError as error:
        # Python keeps an argument's undecodable bytes as characters that no store takes.
        _fail(f"{error.object!a:.60} is not valid text. Check the terminal's encoding.")


def _fail(message: str) -> None:
    tell(f"Error: {message}")
    sys.exit(1)
