import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show, tell

if TYPE_CHECKING:
    from newsloom.accounts import Accounts

app = typer.Typer(help="Say who may log in to the desk.", no_args_is_help=True)

Role = Literal["viewer", "editor", "admin"]
_LONGEST_LINE = 4096


@app.command()
def add(
    name: str,
    role: Annotated[
        Role | None, typer.Option(help="[default: admin for the first user, then editor]")
    ] = None,
    home: options.Home = None,
) -> None:
    """Add a user. The password is asked for, or read from standard input."""
    with open_accounts(home) as accounts:
        role = role or ("editor" if accounts.users.all() else "admin")
        user = accounts.users.add(name, _new_password(), role, datetime.now(UTC))
    show(f"Added {user.name} as {user.role}.")


@app.command("list")
def list_users(home: options.Home = None) -> None:
    """List the users with their roles."""
    with open_accounts(home) as accounts:
        users = accounts.users.all()
    for user in users:
        show(f"{user.role:<8}{user.added:%Y-%m-%d}  {user.name}")
    if not users:
        tell("There are no users. `newsloom users add NAME` adds one.")


@app.command()
def remove(
    name: str,
    force: Annotated[bool, typer.Option("--force", help="Even the last admin.")] = False,
    home: options.Home = None,
) -> None:
    """Remove a user, and end their sessions and tokens."""
    with open_accounts(home) as accounts:
        accounts.users.remove(name, even_last_admin=force)
    show(f"Removed {name}.")


@app.command()
def password(name: str, home: options.Home = None) -> None:
    """Set a new password, and end the user's sessions and tokens."""
    with open_accounts(home) as accounts:
        user = accounts.users.named(name)
        accounts.users.set_password(user.name, _new_password())
    show(f"Changed the password of {user.name}, whose sessions and tokens have ended.")


@app.command("role")
def set_role(name: str, role: Role, home: options.Home = None) -> None:
    """Give a user another role."""
    with open_accounts(home) as accounts:
        accounts.users.set_role(name, role)
    show(f"{name} is now {role}.")


@contextmanager
def open_accounts(home: options.Home) -> Iterator["Accounts"]:
    from newsloom.accounts import Accounts
    from newsloom.home import open_desk

    with open_desk(home) as desk:
        yield Accounts(desk.store)


def _new_password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline(_LONGEST_LINE).rstrip("\r\n")
