"""The paper's four jobs, which both engines run.

1. `index.extract_features` builds the inverted index.
2. `vectors.build_vectors` weighs each post's features.
3. `distances.measure_distances` finds the k nearest in a `reference` of training posts.
4. `vote.vote` gives the label.
"""
