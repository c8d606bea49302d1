"""The Spark engine: the local engine's functions on blocks of posts, with shuffles between."""
