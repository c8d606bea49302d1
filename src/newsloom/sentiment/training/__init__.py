"""Training each kind of sentiment model. Needs the `train` extra."""
