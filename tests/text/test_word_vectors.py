import gzip

import numpy as np
import pytest

from newsloom.errors import ModelError
from newsloom.settings import ENGLISH_ENCODER
from newsloom.text.encoder import Encoder
from newsloom.text.word_vectors import encoder_word_vectors, read_word_vectors

GLOVE = b"Storm 3 4\nrain 0 1\n"
BINARY = b"2 2\nStorm %b\nrain %b\n" % (np.float32([3, 4]).tobytes(), np.float32([0, 1]).tobytes())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE),
        ("word2vec.vec", b"2 2\n" + GLOVE),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
)
def test_each_format_gives_the_same_unit_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = read_word_vectors(tmp_path / name)
    np.testing.assert_allclose(vectors["storm"], [0.6, 0.8])
    assert "snow" not in vectors


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b""),
        ("a.txt", b"not a vector"),
        ("a.txt", GLOVE + b"snow 1"),
        ("a.bin", BINARY[:-4]),
    ],
)
def test_damaged_file_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ModelError, match="not a readable word2vec or GloVe file"):
        read_word_vectors(tmp_path / name)


def test_encoders_table_puts_kindred_words_together():
    vectors = encoder_word_vectors(Encoder(ENGLISH_ENCODER))
    assert vectors("film") @ vectors("movie") > 0.5 > 0.2 > vectors("film") @ vectors("cheese")
