"""Posts linked by their text alone: to the right claim, and not at all when they are unrelated."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.stories.commands import CommandDesk
from newsloom.settings import ENGLISH_ENCODER
from newsloom.text.encoder import Encoder
from training.stories.corpus import read_labelled, read_rows, unrelated_halves, without_signature

LARGEST_STORY = 5
FALSE_LINKS = 0.05


def main(data: Path) -> None:
    file = data / "links/checkthat-articles.jsonl.gz"
    claims = read_labelled(file)
    rows = read_rows(data / "links/checkthat-posts.jsonl.gz", "post", "stories", "split")
    rows = [row for row in rows if row.extra["split"] != "train"]
    posts = [without_signature(row.item).text for row in rows]
    answers = [set(json.loads(row.extra["stories"])) for row in rows]
    unrelated = [post.text for post in unrelated_halves(data)[1]]

    with TemporaryDirectory() as home:
        desk = CommandDesk(Path(home))
        desk.run("import", file)
        desk.import_rows("posts", ({"id": n, "text": t} for n, t in enumerate(posts + unrelated)))
        claim_of = {claim.item.external_id: claim.story for claim in claims}
        held = defaultdict(list)
        for article in desk.export("articles"):
            held[article["story"]].append(claim_of[article["external_id"]])
        found = {int(post["external_id"]): post["story"] for post in desk.export("posts")}
    right = [
        len(held[found[n]]) <= LARGEST_STORY and not answer.isdisjoint(held[found[n]])
        for n, answer in enumerate(answers)
    ]
    linked = [found[len(posts) + n] is not None for n in range(len(unrelated))]
    print(f"newsloom  {np.mean(right):.3f} right, {sum(linked)} of {len(linked)} unrelated linked")

    texts = [f"{claim.item.title}. {claim.item.text}" for claim in claims]
    likeness = _likeness(posts + unrelated, texts)
    best = likeness.max(axis=1)
    threshold = np.quantile(best[len(posts) :], 1 - FALSE_LINKS)
    right = [
        best[n] > threshold and claims[likeness[n].argmax()].story in answer
        for n, answer in enumerate(answers)
    ]
    print(
        f"peer      {np.mean(right):.3f} right, at the threshold that links {FALSE_LINKS} of them"
    )


def _likeness(posts: list[str], claims: list[str]) -> np.ndarray:
    """The peer: 0.6 TF-IDF and 0.4 MiniLM cosine."""
    words = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit(claims)
    encoder = Encoder(ENGLISH_ENCODER)
    lexical = (words.transform(posts) @ words.transform(claims).T).toarray()
    return 0.6 * lexical + 0.4 * encoder.encode(posts) @ encoder.encode(claims).T


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
