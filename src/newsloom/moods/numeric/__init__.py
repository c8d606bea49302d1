"""Arrays, compiled kernels and threads. Nothing here knows about moods."""
