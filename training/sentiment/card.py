"""What the shipped model's card says beyond what training finds out."""
# ruff: noqa: E501

DATA = """\
Recipe: `python -m training.sentiment DATA --checkpoint FILE`. The part `tone` judges a whole text, and
`stance` a target in it.

| set | used for | labelled by | licence |
| --- | --- | --- | --- |
| SemEval 2013–2016 tweets (Rosenthal, Nakov et al.), the training data of SemEval-2017 task 4A, as in TweetEval (Barbieri et al.) | tone; its dev set for validation | crowd workers | CC BY 3.0 |
| NewsMTSC (Hamborg and Donnay), also with other names put in | stance; its dev sets for validation | crowd workers | MIT |
| Tweet Sentiment Extraction (Kaggle), a sample | tone | crowd workers | CC BY 4.0 |
| GoEmotions (Demszky et al.), a sample | tone, and stance where one person is named | raters | Apache-2.0 |
| Tweets With Emoji (Kaggle), a sample with the emoji taken out | tone | the tweets' own emoji | not known: none was recorded with the copy used |
| Sentences that take sides between two people, from the recipe's templates | stance | model-written and model-labelled | MIT |"""

LICENCE = """\
The weights are under the project's MIT licence, as is their base, E5-small-v2 (Wang et al.). Keep the
credit above with them."""

LIMITS = (
    "Many single labels are wrong. Use it for the balance of many texts, not to judge one person.",
    "Stance was learned on people. It is less sure about organisations and places.",
    "Names can still carry some of the tone that they had in the tweets.",
    "Most tweets are from 2016 and before. Emoji are read as a smile, a laugh or a frown, or not at all.",
)
