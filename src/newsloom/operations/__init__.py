"""Running a desk: its duties put together, retention, metrics and logs."""
