from newsloom.cli import options
from newsloom.cli.analysis import analyse
from newsloom.cli.terminal import count, show


def retry(home: options.Home = None) -> None:
    """Analyse the failed items and stories again, and whatever else is pending."""
    from newsloom.home import existing_home, open_desk

    with open_desk(existing_home(home)) as desk:
        show(f"Retrying {count(desk.store.retry_failures(), 'failure')}.")
        analyse(desk)
