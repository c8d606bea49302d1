"""MR-SAT as the paper and docs/moods.md state it: plain, slow, sharing no code with the engines.

It reads only what the generated corpora hold: ASCII words, punctuation and the four meta-words.
"""

import math
import re
from collections import Counter, defaultdict
from functools import cache

UNIT = 2**18
META = ("URL", "REF", "TAG", "RT")
ALL_ONES = 2**64 - 1


def tokens(text):
    found = re.findall(r"\w+(?:'\w+)*|[^\w\s]+|\n", text)
    return [token if token in META else token.lower() for token in found]


def is_word(token):
    return token[0].isalnum() and token not in META


def words(text):
    return [token for token in tokens(text) if is_word(token)]


def word_and_ngram_features(text):
    sentences = [[]]
    for token in tokens(text):
        if is_word(token):
            yield ("word", token)
            sentences[-1].append(token)
        elif token in META or set(token) & set(".!?\n"):
            sentences.append([])
        if len(token) > 1 and not token[0].isalnum():
            yield ("word", token)
    for sentence in sentences:
        for n in (2, 3, 4, 5):
            for start in range(len(sentence) - n + 1):
                yield ("ngram", *sentence[start : start + n])


def patterns(text, class_of):
    """Each with whether it matches exactly."""
    sequence = [(token, class_of(token)) for token in tokens(text) if token != "\n"]
    for start in range(len(sequence)):
        for end in range(start + 1, len(sequence) + 1):
            window = sequence[start:end]
            classes = [kind for _, kind in window]
            if (
                classes[0] == classes[-1] == "HFW"
                and 2 <= classes.count("HFW") <= 6
                and 1 <= classes.count("CW") <= 5
            ):
                parts = [token if kind == "HFW" else None for token, kind in window if kind != "RW"]
                yield ("pattern", *parts), "RW" not in classes


def punctuation(text):
    written = [token for token in re.findall(r"\w+(?:'\w+)*", text) if token not in META]
    capitals = sum(word[0].isupper() for word in written)
    return [len(written), text.count("!"), text.count("?"), text.count('"'), capitals]


def mix(key):
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & ALL_ONES
    key = (key ^ key >> 27) * 0x94D049BB133111EB & ALL_ONES
    return key ^ key >> 31


def chain(key, following):
    return mix((key * 0x100000001B3 + following) & ALL_ONES)


def fnv(token):
    key = 0xCBF29CE484222325
    for character in token.lower():
        key = (key ^ ord(character)) * 0x100000001B3 & ALL_ONES
    return key ^ ALL_ONES if token in META else key


def fingerprint(text):
    key = 0
    for word in words(text):
        key = chain(key, fnv(word))
    return key


def bloom_positions(feature, bloom):
    group, *parts = feature
    keys = [2 if part is None else mix(fnv(part)) for part in parts]
    key = 1 if group == "pattern" else keys.pop(0)
    for following in keys:
        key = chain(key, following)
    return frozenset(chain(key, number) % bloom.bits for number in range(bloom.hashes))


class Corpus:
    """The counts by which posts are weighed."""

    def __init__(self, texts, method):
        self.method, self.size = method, len(texts)
        self.frequencies = Counter(word for text in texts for word in words(text))
        self.total = self.frequencies.total()
        self.counts = Counter(f for text in texts for f, _, _ in self.occurrences(text))
        self.peaks = [0, 0, 0]
        for text in texts:
            for weight, group in self.weights(text).values():
                self.peaks[group] = max(self.peaks[group], weight)
        self.most = [max(column) for column in zip(*map(punctuation, texts), strict=True)]

    def class_of(self, token):
        if not is_word(token):
            return "HFW"
        rate = self.frequencies[token] * 1e6 / self.total
        low, high = self.method.frequent_above, self.method.content_below
        if low <= high:
            return "HFW" if rate > (low + high) / 2 else "CW"
        return "HFW" if rate > low else "CW" if rate < high else "RW"

    def occurrences(self, text):
        """Each as its feature, its group and its amount in tenths."""
        exact = [(feature, True) for feature in word_and_ngram_features(text)]
        for feature, is_exact in [*exact, *patterns(text, self.class_of)]:
            name = bloom_positions(feature, self.method.bloom) if self.method.bloom else feature
            yield name, ["word", "ngram", "pattern"].index(feature[0]), 10 if is_exact else 1

    def weights(self, text):
        """Equations 1 and 2, each weight with its group."""
        amounts, groups = Counter(), {}
        for feature, group, amount in self.occurrences(text):
            amounts[feature] += amount
            groups[feature] = min(group, groups.get(feature, group))
        return {
            feature: (min(amount / (10 * max(self.counts[feature], 1)), 1), groups[feature])
            for feature, amount in amounts.items()
        }

    def vector(self, text):
        """The weights that can match, and those of punctuation."""
        threshold = self.method.threshold
        kept = {f: pair for f, pair in self.weights(text).items() if pair[0] >= threshold}
        if self.method.name == "paper":
            marks = [
                min(count, most) / (most * (sum(self.peaks) / 3)) if most else 0
                for count, most in zip(punctuation(text), self.most, strict=True)
            ]
            vector = {feature: max(units(weight), 1) for feature, (weight, _) in kept.items()}
            return vector, [units(weight) if weight >= threshold else 0 for weight in marks]
        vector = {
            f: units(math.log(1 + self.size / max(self.counts[f], 1)) * (0.1, 0.07, 0.05)[group])
            for f, (_, group) in kept.items()
        }
        length = math.sqrt(sum(weight**2 for weight in vector.values()))
        return {f: max(units(weight / length), 1) for f, weight in vector.items()}, None


def units(weight):
    return int(weight * UNIT + 0.5)


def squared_distance(one, other):
    (u, u_marks), (v, v_marks) = one, other
    if u_marks is None:
        return 2 * UNIT**2 - 2 * sum(u[feature] * v[feature] for feature in u.keys() & v.keys())
    apart = sum((u.get(feature, 0) - v.get(feature, 0)) ** 2 for feature in u.keys() | v.keys())
    return apart + sum((a - b) ** 2 for a, b in zip(u_marks, v_marks, strict=True))


def nearest(vector, training, k):
    """The squared distances and labels of the k nearest matching vectors."""
    matching = [pair for pair in training if not vector[0].keys().isdisjoint(pair[0][0])]
    return sorted((squared_distance(vector, other), label) for other, label in matching)[:k]


def majority(neighbours):
    labels = [label for _, label in neighbours]
    return max(labels, key=labels.count, default="neutral")


class Lesson:
    """The blend's votes of features, learned from pairs of a text and a label."""

    def __init__(self, corpus, examples, labels, groups):
        self.corpus, self.labels = corpus, labels
        sizes = Counter(label for _, label in examples)
        self.shares = {c: (sizes[c] + 0.5) / (len(examples) + len(labels) / 2) for c in labels}
        tallies = defaultdict(Counter)
        for text, label in examples:
            for feature in corpus.weights(text).keys() & groups.keys():
                tallies[feature][label] += 1
        masses = {c: sum(tally[c] for tally in tallies.values()) + 0.5 for c in labels}
        mean_mass, self.weights = sum(masses.values()) / len(labels), {}
        for feature, tally in tallies.items():
            if tally.total() >= 2:
                evened = [tally[c] * mean_mass / masses[c] + 10 / len(labels) for c in labels]
                leaning = math.hypot(*(each / sum(evened) - 1 / len(labels) for each in evened))
                rarity = math.sqrt(math.log(1 + len(examples) / tally.total()))
                weight = (1, 0.55, 0.35)[groups[feature]]
                self.weights[feature] = weight * rarity * (1 + 10 * leaning)
        self.votes = defaultdict(lambda: dict.fromkeys(labels, 0.0))
        ordered = sorted((fingerprint(text), label, text) for text, label in examples)
        self.descend([(self.voters(text), label) for _, label, text in ordered] * 3)

    def voters(self, text):
        known = {f: self.weights[f] for f in self.corpus.weights(text) if f in self.weights}
        length = math.hypot(*known.values())
        levels = enumerate(min(count.bit_length(), 7) for count in punctuation(text))
        return {f: weight / length for f, weight in known.items()} | dict.fromkeys(levels, 0.15)

    def score(self, voters, label):
        return sum(size * self.votes[voter][label] for voter, size in voters.items())

    def descend(self, steps):
        squares, roots = defaultdict(lambda: 0.2), {c: s**0.5 for c, s in self.shares.items()}
        for step, (voters, truth) in enumerate(steps):
            odds = {c: roots[c] * math.exp(self.score(voters, c)) for c in self.labels}
            importance = 1 / roots[truth] / sum(roots.values())
            errors = {c: (odds[c] / sum(odds.values()) - (c == truth)) * importance for c in odds}
            for voter, size in voters.items():
                squares[voter] += sum(error**2 for error in errors.values()) * size**2
                stride = 0.4 * (1 - step / len(steps)) * size / math.sqrt(squares[voter])
                for label, error in errors.items():
                    self.votes[voter][label] -= stride * error

    def blend(self, text, neighbours):
        voters = self.voters(text)
        if len(voters) == 5 and not neighbours:
            return "neutral"
        near = dict.fromkeys(self.labels, 0.0)
        for distance, label in neighbours:
            cosine = 1 - distance / (2 * UNIT**2)
            near[label] += cosine / math.sqrt(self.shares[label] * len(self.labels))
        weight = 0.4 / (1 + 0.2 * sum(near.values()))
        return max(
            self.labels,
            key=lambda c: self.score(voters, c) + math.log(self.shares[c]) / 4 + weight * near[c],
        )


def shared_features(corpus, texts):
    """The features of two or more posts, each with its group."""
    groups = defaultdict(list)
    for text in texts:
        for feature, (_, group) in corpus.weights(text).items():
            groups[feature].append(group)
    return {feature: min(seen) for feature, seen in groups.items() if len(seen) >= 2}


def classify(corpus, everything, examples, tests):
    training = [(corpus.vector(text), label) for text, label in examples]
    found = [nearest(corpus.vector(text), training, corpus.method.k) for text in tests]
    if corpus.method.name == "paper":
        return [majority(neighbours) for neighbours in found]
    texts, labels = zip(*everything, strict=True)
    lesson = Lesson(corpus, examples, sorted(set(labels)), shared_features(corpus, texts))
    return list(map(lesson.blend, tests, found))


class RememberingCorpus(Corpus):
    """The same answers, each worked out once."""

    def __init__(self, texts, method):
        self.occurrences = cache(lambda text: list(Corpus.occurrences(self, text)))
        self.weights, self.vector = cache(super().weights), cache(super().vector)
        super().__init__(texts, method)


def predict(examples, tests, method):
    corpus = RememberingCorpus([text for text, _ in examples], method)
    return classify(corpus, examples, examples, tests)


def cross_validate(examples, method, folds):
    corpus, predicted = RememberingCorpus([text for text, _ in examples], method), {}
    for fold in range(folds):
        tests = [text for text, _ in examples if fingerprint(text) % folds == fold]
        others = [(text, label) for text, label in examples if text not in tests]
        predicted |= zip(tests, classify(corpus, examples, others, tests), strict=True)
    return [predicted[text] for text, _ in examples]
