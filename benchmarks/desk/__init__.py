"""The desk's speed on a million items, and its picture for the manual."""
