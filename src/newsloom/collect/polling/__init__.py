"""When each source is polled, and the running of all polls side by side."""
