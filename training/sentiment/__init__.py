"""The recipe of the shipped sentiment model."""
