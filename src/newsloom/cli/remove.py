from newsloom.cli import options
from newsloom.cli.terminal import show


def remove(url: str, home: options.Home = None) -> None:
    """Stop polling a source. Its articles and posts stay."""
    from newsloom.collect import remove_source
    from newsloom.credentials import display_url
    from newsloom.home import open_desk

    with open_desk(home) as desk:
        removed = remove_source(desk.store, url)
    show(f"Removed {display_url(removed.url)}")
