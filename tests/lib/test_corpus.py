import pytest

from neurona.corpus.excerpt import LANGUAGES, load_sentences, load_text_splits
from neurona.i18n import current_locale

every_language = pytest.mark.parametrize("language", LANGUAGES)


@every_language
def test_splits_partition_distinct_sentences(language):
    sentences = load_sentences(language)
    assert len(set(sentences)) == len(sentences)
    assert " ".join(load_text_splits(language)) == " ".join(sentences)


@every_language
def test_training_text_has_every_held_out_character(language):
    training, validation, test = load_text_splits(language)
    assert set(validation + test) <= set(training)


@every_language
def test_excerpt_is_small_enough_for_a_bundle(language):
    assert 40_000 < len("\n".join(load_sentences(language)).encode()) < 60_000


@pytest.mark.parametrize(("locale", "expected"), [("es", "es"), ("en", "en"), ("pt", "en")])
def test_default_language_follows_the_locale(locale, expected, monkeypatch):
    monkeypatch.setattr(current_locale, "language", locale)
    assert load_sentences() == load_sentences(expected)


def test_unknown_language_is_rejected():
    with pytest.raises(ValueError, match="not 'pt'"):
        load_sentences("pt")
