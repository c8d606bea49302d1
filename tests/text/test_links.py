import pytest

from newsloom.text.links import find_links


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Read https://a.example/x?id=1.", "https://a.example/x?id=1"),
        ("(see https://a.example/x)", "https://a.example/x"),
        ("https://a.example/Mercury_(planet), really", "https://a.example/Mercury_(planet)"),
        ("“www.a.example/x”", "www.a.example/x"),
    ],
)
def test_link_ends_before_the_sentences_punctuation(text, link):
    assert find_links(text) == [link]
