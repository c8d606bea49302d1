"""Reading articles for their phrases and names, with the tagger of each one's language."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from xxhash import xxh32_intdigest

from newsloom.phrases.counts import PhraseCounts
from newsloom.phrases.evidence import weigh_phrases
from newsloom.phrases.lead import Span, lead_sentences
from newsloom.phrases.mentions import names_in
from newsloom.phrases.patterns import Patterns
from newsloom.phrases.stop_word_tagger import StopWordTagger
from newsloom.phrases.tags import Tags
from newsloom.records import Article, Mention
from newsloom.settings import Settings
from newsloom.text.headlines import plain_title
from newsloom.text.language import language_of
from newsloom.text.tagger import TaggedText, Tagger, load_tagger

_FORMAT = 4
_LONGEST_TITLE = 400
_SENTENCES_KEPT = 6


class PhraseReader:
    """Each tagger is loaded when its language is first met."""

    def __init__(self, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        self._settings, self._home_language = settings.phrases, settings.language
        self.method = settings.phrases.method
        self.recipe = xxh32_intdigest(f"{_FORMAT} {settings.phrases.model_dump_json()}".encode())
        self._patterns = Patterns(settings.phrases.patterns)
        self._taggers: dict[str, Tagger] = {}

    def read(self, articles: Sequence[Article]) -> list[Tags]:
        """What a story needs of each article. Only the title and the lead are tagged."""
        articles = self.with_languages(articles)
        titles = [plain_title(article)[:_LONGEST_TITLE] for article in articles]
        leads = [lead_sentences(article.text) for article in articles]
        texts = [
            "\n".join([title, *(" ".join(article.text[a:b].split()) for a, b in lead)])
            for article, title, lead in zip(articles, titles, leads, strict=True)
        ]
        return list(map(self._tags, articles, self._tag(articles, texts), titles, leads))

    def phrases(self, articles: Sequence[Article]) -> list[list[str]]:
        """The key phrases of each article by itself."""
        articles = self.with_languages(articles)
        found = []
        for article, tags in zip(articles, self.read(articles), strict=True):
            counts = PhraseCounts()
            counts.add(tags.phrases, article.lang or "")
            found.append(counts.commonest() if self.method == "paper" else counts.most_telling())
        return found

    def mentions(self, articles: Sequence[Article]) -> list[list[Mention]]:
        """Every entity in the whole of each article's text, or in its title if it has no text."""
        texts = [article.text or article.title for article in articles]
        return [tagged.entities for tagged in self._tag(self.with_languages(articles), texts)]

    def with_languages(self, articles: Sequence[Article]) -> list[Article]:
        """The articles, with a language detected for each that names none."""
        home = self._home_language
        return [a if a.lang else replace(a, lang=language_of(a, home)) for a in articles]

    def _tags(self, article: Article, tagged: TaggedText, title: str, lead: list[Span]) -> Tags:
        if self.method == "paper":
            phrases = self._patterns.phrases(tagged)
        else:
            phrases = weigh_phrases(article, tagged, len(title))
        names = names_in(article, tagged, len(title))
        return Tags(self.recipe, phrases, names, lead[:_SENTENCES_KEPT])

    def _tag(self, articles: Sequence[Article], texts: Sequence[str]) -> list[TaggedText]:
        rows_of: defaultdict[str, list[int]] = defaultdict(list)
        for row, article in enumerate(articles):
            rows_of[article.lang or ""].append(row)
        tagged: dict[int, TaggedText] = {}
        for lang, rows in rows_of.items():
            results = self._tagger(lang).tag([texts[row] for row in rows])
            tagged.update(zip(rows, results, strict=True))
        return [tagged[row] for row in range(len(texts))]

    def _tagger(self, lang: str) -> Tagger:
        if lang not in self._taggers:
            name = self._settings.taggers.get(lang)
            has_tagger = name or lang == "en"
            self._taggers[lang] = load_tagger(name) if has_tagger else StopWordTagger(lang)
        return self._taggers[lang]
