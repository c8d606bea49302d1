"""What the default method adds to the paper's: a vote by each feature, learned by regression."""
