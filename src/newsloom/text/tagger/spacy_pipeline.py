"""Tags with an installed spaCy pipeline, for other languages or for a heavier English model."""

from collections.abc import Sequence

from newsloom.errors import ModelError
from newsloom.extras import needing
from newsloom.records import Mention
from newsloom.text.tagger.passages import passage_spans
from newsloom.text.tagger.protocol import TaggedText, Token

# The labels of OntoNotes, WikiNER and the national corpora behind spaCy's pipelines. Amounts,
# ordinals and times of day are left out.
_LABELS = {
    "PER": "PER PERSON PRS PS persName",
    "ORG": "ORG ORGANIZATION OG GPE_ORG orgName",
    "LOC": "LOC GPE FAC FACILITY LC GPE_LOC placeName geogName",
    "MISC": "MISC NORP NAT_REL_POL EVENT EVN EVT LAW LANGUAGE PRODUCT PROD WORK_OF_ART WRK",
    "DATE": "DATE DATETIME DT TME date",
}
ENTITY_TYPE_OF_LABEL = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}

_BATCH_SENTENCES = 128


class SpacyTagger:
    def __init__(self, name: str) -> None:
        with needing("spacy"):
            import spacy
        try:
            self._pipeline = spacy.load(name, exclude=["parser", "senter", "lemmatizer"])
        except (OSError, ValueError, ImportError) as error:
            raise ModelError(
                f"The spaCy pipeline {name} is missing or cannot be loaded. "
                f"Run: python -m spacy download {name}"
            ) from error

    def tag(self, texts: Sequence[str]) -> list[TaggedText]:
        results = [TaggedText(text, [], []) for text in texts]
        passages = (
            (result.text[start:end], (result, start))
            for result in results
            for start, end in passage_spans(result.text)
        )
        for doc, (result, offset) in self._pipeline.pipe(
            passages, as_tuples=True, batch_size=_BATCH_SENTENCES
        ):
            tokens = [
                Token(offset + token.idx, offset + token.idx + len(token), token.pos_ or "X")
                for token in doc
                if not token.is_space
            ]
            if tokens:
                result.sentences.append(tokens)
            for entity in doc.ents:
                words = [token for token in entity if not token.is_space]
                if words and (kind := ENTITY_TYPE_OF_LABEL.get(entity.label_)):
                    start, end = offset + words[0].idx, offset + words[-1].idx + len(words[-1])
                    result.entities.append(Mention(start, end, result.text[start:end], kind))
        return results
