"""HTTP requests within limits of time, size, concurrency and reach."""
