"""The recipe of the story scorer: `python -m training.stories DATA`."""
