from newsloom.cli import options
from newsloom.cli.terminal import show
from newsloom.errors import NewsloomError


def remove(url: str, home: options.Home = None) -> None:
    """Stop polling a source. Its articles stay."""
    from newsloom.collect import display_url
    from newsloom.home import open_desk
    from newsloom.identity import canonical_url

    with open_desk(home) as desk:
        for source in desk.store.sources():
            if canonical_url(url) in map(canonical_url, (source.url, display_url(source.url))):
                desk.store.remove_source(source.url)
                show(f"Removed {display_url(source.url)}")
                return
    raise NewsloomError(f"{display_url(url)} is not a source. `newsloom status` lists them.")
