"""The jobs of the `moods` commands, from a user's table to the result, on either engine.

They stand apart from `newsloom.moods`, which knows no table.
"""
