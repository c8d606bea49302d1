"""What the pages and the API share: what is asked for, what is shown, and what is done."""
