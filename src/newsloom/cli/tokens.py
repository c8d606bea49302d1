from datetime import UTC, datetime
from typing import Annotated

import typer

from newsloom.cli import options
from newsloom.cli.terminal import show, tell
from newsloom.cli.users import Role, open_accounts

app = typer.Typer(help="Let programs use the API in a user's name.", no_args_is_help=True)


@app.command()
def add(
    user: str,
    label: Annotated[str, typer.Option(help="What it is for.")] = "",
    role: Annotated[Role | None, typer.Option(help="[default: the user's]")] = None,
    days: Annotated[int, typer.Option(help="How long it lasts.")] = 365,
    home: options.Home = None,
) -> None:
    """Make a token and print it. It cannot be shown again."""
    with open_accounts(home) as accounts:
        secret, token = accounts.make_token(user, label, days, datetime.now(UTC), role)
    show(secret)
    tell(f"Token {token.id} acts as {token.role} until {token.expires:%Y-%m-%d}. Copy it now.")


@app.command("list")
def list_tokens(home: options.Home = None) -> None:
    """List the tokens in force: id, role, last day, user and label."""
    with open_accounts(home) as accounts:
        tokens = accounts.tokens(datetime.now(UTC))
    for token in tokens:
        owner = f"{token.user}  {token.label}".rstrip()
        show(f"{token.id}  {token.role:<8}{token.expires:%Y-%m-%d}  {owner}")
    if not tokens:
        tell("No token is in force. `newsloom tokens add USER` makes one.")


@app.command()
def revoke(id: str, home: options.Home = None) -> None:
    """End a token, by its id."""
    with open_accounts(home) as accounts:
        accounts.revoke_token(id)
    show(f"Revoked {id}.")
