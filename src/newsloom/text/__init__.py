"""Words, lemmas, language, the encoder and the tagger."""
