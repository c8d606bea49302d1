"""Every command, page and library call against the clock, on inputs of several sizes."""
