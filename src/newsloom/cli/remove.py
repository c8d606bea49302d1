from newsloom.cli import options
from newsloom.cli.terminal import show
from newsloom.errors import NewsloomError


def remove(url: str, home: options.Home = None) -> None:
    """Stop polling a source. Its articles stay."""
    from newsloom.credentials import display_url
    from newsloom.home import open_desk
    from newsloom.identity import canonical_url

    address, shown = canonical_url(url), display_url(url)
    with open_desk(home) as desk:
        urls = [source.url for source in desk.store.sources()]
        as_added = [each for each in urls if canonical_url(each) == address]
        named = as_added or [each for each in urls if canonical_url(display_url(each)) == address]
        if not named:
            raise NewsloomError(f"{shown} is not a source. `newsloom status` lists them.")
        if len(named) > 1:
            raise NewsloomError(f"{shown} could be {len(named)} sources. Give it as it was added.")
        desk.store.remove_source(named[0])
    show(f"Removed {display_url(named[0])}")
