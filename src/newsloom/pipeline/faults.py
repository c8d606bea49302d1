"""Telling a record that cannot be analysed from a machine that cannot analyse."""

from newsloom.errors import NewsloomError

# The machine's or the settings' fault: these stop the work, and no record is set aside for them.
OUTAGES = (NewsloomError, MemoryError, OSError)
