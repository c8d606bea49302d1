"""Parts of speech and entities, from the shipped English tagger or any installed spaCy pipeline."""

from newsloom.text.tagger.protocol import TaggedText, Tagger, Token

__all__ = ["TaggedText", "Tagger", "Token", "load_tagger"]


def load_tagger(name: str | None = None) -> Tagger:
    """The spaCy pipeline of that name or folder, or with no name the shipped English tagger."""
    if name is None:
        from newsloom.text.tagger.compact import CompactTagger

        return CompactTagger()
    from newsloom.text.tagger.spacy_pipeline import SpacyTagger

    return SpacyTagger(name)
