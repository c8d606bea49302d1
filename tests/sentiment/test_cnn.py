import numpy as np
import pytest
from scipy.special import log_softmax

from newsloom.sentiment.training.descent import _BATCH, concatenated, gradients, untrained
from newsloom.sentiment.word_table import WordTable

WIDTHS = (1, 3)


@pytest.fixture
def cnn():
    vectors = np.random.default_rng(1).standard_normal((12, 5), np.float32)
    network = untrained(WordTable(np.arange(12, dtype=np.uint64), vectors), WIDTHS, 4, 3)
    network.weights[:] *= 100
    return network


@pytest.fixture
def texts():
    rng = np.random.default_rng(2)
    return [rng.integers(-1, 12, length, np.int32) for length in (1, 2, 9, 60)]


def plain_strengths(cnn, text):
    vectors = np.vstack([cnn.table.vectors[text] * (text >= 0)[:, None], np.zeros((2, 5))])
    return [
        np.max(
            [np.einsum("wd,wfd->f", vectors[at : at + len(taps)], taps) for at in range(len(text))],
            0,
        )
        for taps in np.split(cnn.filters, np.cumsum(WIDTHS)[:-1])
    ]


def test_activations_equal_plain_convolution_and_pooling(cnn, texts):
    expected = np.maximum([plain_strengths(cnn, text) for text in texts], 0)
    np.testing.assert_allclose(cnn.convolve(*concatenated(texts)).strengths, expected, atol=1e-5)


def test_gradients_equal_the_change_in_loss(cnn, texts):
    classes, weights = np.array([0, 1, 2, 1]), np.array([1, 2, 0.5, 1])
    activations = cnn.convolve(*concatenated(texts))
    kept = np.random.default_rng(3).choice(np.float32([0, 2]), activations.strengths.shape)
    assert len(activations.words) == 12

    def loss():
        logits = cnn.classify(cnn.convolve(*concatenated(texts)).strengths * kept)
        return -weights @ log_softmax(logits, axis=1)[range(4), classes] / _BATCH

    cnn.thresholds[:] = 0.01
    found = gradients(cnn, cnn.convolve(*concatenated(texts)), kept, classes, weights)
    parameters = (cnn.table.vectors, cnn.filters, cnn.thresholds, cnn.weights, cnn.bias)
    for parameter, gradient in zip(parameters, found, strict=True):
        step = 1e-3 * np.random.default_rng(4).standard_normal(parameter.shape, np.float32)
        before = loss()
        parameter += step
        after = loss()
        parameter -= step
        assert after - before == pytest.approx((gradient * step).sum(), rel=0.05)
