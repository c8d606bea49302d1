"""Model-written sentences that take sides between two people, as posts do and news rarely does."""

import random
from collections.abc import Iterator, Sequence

from newsloom.records import Polarity
from newsloom.sentiment.passages import Example, Passage

_WORDS = {
    "insult": "liar, clown, idiot, fraud, coward, thug, hypocrite, bully, con man, moron, snake, "
    "racist, traitor, loser, criminal, creep, windbag, puppet, cheat, lunatic",
    "honour": "hero, legend, genius, champion, star, gem, class act, true leader, saint, fighter",
    "bad": "corrupt, useless, vile, pathetic, dishonest, awful, spineless, arrogant, clueless, "
    "disgusting, incompetent, greedy, cruel, smug",
    "good": "brilliant, honest, brave, wonderful, decent, inspiring, amazing, tireless, wise, kind",
    "joy": "so happy, delighted, thrilled, relieved, proud, love it, great news, thank god, yes!",
    "grief": "so sad, gutted, furious, sickened, a shame, terrible news, hate it, heartbroken",
    "won": "defeated, crushed, saw off, outpolled, won against, ousted, knocked out, replaced",
    "met": "meets, will debate, spoke with, phoned, is to visit, sat next to, wrote to, faces",
}
# P is the one whom the writer is for, N against, and O and Q neither.
_FRAMES = (
    "{joy} {P} {won} that {insult} {N}",
    "{joy} that {P} {won} {N}",
    "{joy} that {N} lost to {P}",
    "{joy} to see the {bad} {N} lose to {P}",
    "{grief} that {N} {won} {P}",
    "{grief} that {P} lost to that {insult} {N}",
    "{grief} to see the {bad} {N} smear {P}",
    "{P} is {good} and {N} is {bad}",
    "{N} is a {insult}, {P} is a {honour}",
    "unlike that {insult} {N}, {P} is {good}",
    "unlike {P}, {N} is {bad}",
    "{P} is so much better than {N}",
    "{N} is far worse than {P}",
    "I would take {P} over {N} any day",
    "{N} is not fit to tie the shoes of {P}",
    "well done {P} for standing up to {N}",
    "thank you {P} for exposing the {bad} {N}",
    "shame on {N} for how they treated {P}",
    "{P} deserves better than that {insult} {N}",
    "how dare {N} attack the {good} {P}",
    "hope {P} wipes the floor with {N}",
    "vote {P}, kick out {N}",
    "good riddance {N}, welcome {P}",
    "we need more people like {P} and fewer like {N}",
    "{N} should resign and let {P} do the job",
    "I trust {P}, not {N}",
    "never liked {N} but {P} is {good}",
    "that {insult} {N} {met} {O} on Monday",
    "{O} {met} the {good} {P} today",
    "just heard from {O} that {N} lied again. What a {insult}",
    "{P} was {good} in the interview with {O}",
    "{N} was {bad} in the interview with {O}",
    "{O} {met} {Q} on Friday",
    "does anyone know when {O} {met} {Q}?",
    "{grief} about the people who died. {O} gives a statement at noon",
    "{joy}, what a day! {O} is on the radio next",
)
_STANCES: dict[str, Polarity] = {"P": "positive", "N": "negative", "O": "neutral", "Q": "neutral"}


def contrasts(names: Sequence[str], rounds: int, rng: random.Random) -> Iterator[Example]:
    """Every frame `rounds` times, asked once about each person in it."""
    for frame in _FRAMES * rounds:
        people = dict(zip(_STANCES, rng.sample(names, len(_STANCES)), strict=True))
        words = {slot: rng.choice(choices.split(", ")) for slot, choices in _WORDS.items()}
        text = frame.format(**people, **words)
        for role, name in people.items():
            if f"{{{role}}}" in frame:
                start = len(frame.partition(f"{{{role}}}")[0].format(**people, **words))
                yield Example(Passage(text, (start, start + len(name))), _STANCES[role])
