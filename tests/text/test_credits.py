import pytest

from newsloom.text.credits import is_credit


def credits_acme(text):
    return is_credit(text, text.index("Acme"), text.index("Acme") + len("Acme"))


@pytest.mark.parametrize(
    "text",
    [
        "Ferry sinks via @Acme",
        "The captain told the Acme that all were safe",
        "All are safe, according to Acme.",
        "All are safe, Acme first reported.",
        "Acme reports that all are safe",
        "Ferry sinks - Acme\nIt had left at noon.",
        "SKARVIK (Acme) A ferry sank",
    ],
)
def test_source_of_a_report_is_a_credit(text):
    assert credits_acme(text)


@pytest.mark.parametrize(
    "text",
    ["Acme reports a loss", "Acme: We erred", "Mayor sues Acme", "Ferry sinks: Acme is to blame"],
)
def test_subject_of_a_report_is_no_credit(text):
    assert not credits_acme(text)
