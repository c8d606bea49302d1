"""The recipe of the English tagger. Its model card has the commands."""
