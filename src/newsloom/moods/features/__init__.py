"""From a text to its features: `cleaning`, `tokens`, `word_classes`, `occurrences`, `names`."""
