from collections import Counter

import pytest

from newsloom.moods import DEFAULT_LABELS, MoodError, read_labels
from newsloom.moods.labelling import label_posts, own_labels
from newsloom.moods.labels import checked
from tests.moods.corpora import marked

WORDS = "the bridge is open again"


def labelled(*texts, **options):
    return label_posts(texts, **options).select("text", "label").rows()


@pytest.mark.parametrize(
    ("marker", "label"),
    [
        (":)))", "joy"),
        ("#HAPPY 😊", "joy"),
        (">:(", "anger"),
        ("🖕🏽", "anger"),
        ("&lt;3", "love"),
        ("❤️❤", "love"),
        ("❤️‍🔥", "love"),
        ("</3", "sadness"),
        ("#sadness", "sadness"),
    ],
)
def test_marker_becomes_the_label_and_leaves_the_text(marker, label):
    assert labelled(f"{WORDS} {marker}") == [(WORDS, label)]


def test_every_default_marker_gives_its_own_label():
    pairs = [(marker, label) for label, each in checked(DEFAULT_LABELS).items() for marker in each]
    texts = [f"{WORDS} {number} {marker}" for number, (marker, _) in enumerate(pairs)]
    assert labelled(*texts) == [(f"{WORDS} {n}", label) for n, (_, label) in enumerate(pairs)]


@pytest.mark.parametrize(
    "text",
    [
        WORDS,
        f"{WORDS} :) 😭",
        f"{WORDS} #saddle #sadé",
        f"{WORDS} for <30 cars, Re:Dover",
        f"{WORDS} https://a.example/#sad",
        "bridge open again today 12 @ann #news https://a.example RT :P 😀",
    ],
)
def test_post_without_one_label_and_five_proper_words_is_dropped(text):
    assert labelled(text) == []


def test_own_label_needs_one_label_but_no_words():
    texts = ["😭 #sad", "", ":) 😭", "https://a.example/#sad", "yes :)", "yes :)"]
    assert own_labels(texts) == ["sadness", None, None, None, "joy", "joy"]
    assert own_labels(["so #dull :)"], {"bored": ["#dull"]}) == ["bored"]
    assert own_labels([]) == []


def test_marker_is_not_found_inside_a_word_of_a_script_with_spaces():
    labels = {"joy": ["ура", "哈哈"], "code": ["#c++"]}
    texts = ["наша культура", "ураган", "ура!", "今天哈哈好", "in #C++ now"]
    assert own_labels(texts, labels) == [None, None, "joy", "joy", "code"]


def test_links_mentions_and_other_hashtags_become_meta_words():
    ((text, _),) = labelled(
        f"@ann@a.example {WORDS} (https://a.example/x?y=1) #news bo@a.example😀"
    )
    assert text == f"REF {WORDS} ( URL ) TAG bo@a.example"


def test_first_of_the_posts_with_the_same_words_is_kept():
    found = label_posts(["no", f"{WORDS} :)", f"RT @ann: {WORDS.upper()}! 😀", f"{WORDS} now :("])
    assert found["row"].to_list() == [1, 3]


def test_balancing_cuts_every_label_down_to_the_rarest():
    sizes = Counter(label for _, label in labelled(*marked(300)))
    balanced = Counter(label for _, label in labelled(*marked(300), balance=True))
    assert len(set(sizes.values())) == 3
    assert balanced == dict.fromkeys(sizes, min(sizes.values()))


def test_no_posts_and_broken_characters_are_no_error():
    assert labelled(balance=True) == []
    assert labelled(f"{WORDS} \ud83d :)") == [(f"{WORDS} ?", "joy")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("own.toml", '"скука" = ["#Скучно"]\ncat = ["(=^.^=)"]'),
        ("own.json", '{"скука": ["#Скучно"], "cat": ["(=^.^=)"]}'),
    ],
)
def test_own_label_set_replaces_the_default(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    texts = [f"{WORDS} #СКУЧНО", f"{WORDS} too (=^.^=)", f"{WORDS} now :)"]
    found = labelled(*texts, labels=read_labels(tmp_path / name))
    assert found == [(WORDS, "скука"), (f"{WORDS} too", "cat")]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "from 1 to 1,000 markers"),
        ("joy :)", "line 1"),
        ('joy = ":)"', "Expected `array`"),
        ('joy = [""]', "empty"),
        ('a = ["#x"]\nb = []', "lacks a name or markers"),
        ('a = ["#x"]\nb = ["#X"]', "#x marks both a and b"),
    ],
)
def test_bad_label_file_is_refused_with_the_reason(tmp_path, content, reason):
    (tmp_path / "own.toml").write_text(content)
    with pytest.raises(MoodError, match=reason):
        read_labels(tmp_path / "own.toml")
