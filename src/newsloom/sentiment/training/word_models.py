"""Training the paper's three kinds: the SVM, the CNN and their ensemble."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from safetensors.numpy import save

from newsloom.sentiment.cnn import Cnn
from newsloom.sentiment.ensemble import Ensemble
from newsloom.sentiment.folders import WEIGHTS, ModelFiles
from newsloom.sentiment.passages import Example
from newsloom.sentiment.quality import quality_of
from newsloom.sentiment.svm import LinearSvm
from newsloom.sentiment.training.cnn import fit_cnn
from newsloom.sentiment.training.corpus import Corpus
from newsloom.sentiment.training.outcome import Fit, Progress, Trained
from newsloom.sentiment.training.svm import fit_svm
from newsloom.sentiment.training.vectors import learned_vectors, pretrained_vectors


def train_word_model(
    kind: Literal["svm", "cnn", "ensemble"],
    training: Sequence[Example],
    validation: Sequence[Example],
    languages: Sequence[str],
    vectors: Path | None = None,
    progress: Progress = lambda *_: None,
) -> Trained:
    """Choose and calibrate on `validation`, then learn from it too.

    An ensemble's SVM reads TF-IDF even with `vectors`, as in the paper's best one.
    """
    progress("Reading the words", 0, 1)
    corpus = Corpus.of(training, validation, languages)
    words = pretrained_vectors(corpus, vectors) if vectors else None
    fits: dict[str, Fit[LinearSvm] | Fit[Cnn] | Fit[Ensemble]] = {}
    if kind != "cnn":
        fits["svm"] = svm = fit_svm(corpus, words if kind == "svm" else None, progress)
    if kind != "svm":
        fits["cnn"] = cnn = fit_cnn(corpus, words or learned_vectors(corpus), progress)
    if kind == "ensemble":
        fits["ensemble"] = _weighted(corpus, svm, cnn)
    files = {WEIGHTS: save(dict(fits[kind].classifier.to_tensors()))}
    truth = corpus.classes[corpus.held]
    return Trained(
        ModelFiles(kind, tuple(languages), corpus.labels, False, files),
        {name: choice for fit in fits.values() for name, choice in fit.choices.items()}
        | {"Word vectors": vectors.name if vectors else "none from outside"},
        {
            name: quality_of(corpus.labels, truth, fit.held_logits.argmax(axis=1))
            for name, fit in fits.items()
        },
    )


def _weighted(corpus: Corpus, svm: Fit[LinearSvm], cnn: Fit[Cnn]) -> Fit[Ensemble]:
    both = corpus.calibration(svm.held_logits, cnn.held_logits)
    ensemble = Ensemble(svm.classifier, cnn.classifier, both.scales, both.bias)
    return Fit(ensemble, both.logits, {"Weights": "SVM {:.2f}, CNN {:.2f}".format(*both.scales)})
