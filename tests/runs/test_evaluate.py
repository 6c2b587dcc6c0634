from io import StringIO

import pytest
from django.core.management import CommandError, call_command

pytestmark = pytest.mark.django_db


def evaluate(*arguments):
    call_command("evaluate", "--language=en", "--limit=2", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_built_in_extractor_is_scored_without_a_call(language_model):
    assert "built-in extractor, conversations: 2\nlasting facts kept: " in evaluate("--extractor=built_in")
    assert not language_model.requests


def test_the_configured_model_is_scored_with_its_inventions_and_failures(language_model):
    invented = {"quote": "I own a yacht", "content": "Owns a yacht", "kind": "profile", "importance": 1}
    language_model.replies = [{"memories": [invented]}, "nonsense"]

    report = evaluate()

    assert all(text in report for text in ("language model", "want of evidence: 1", "nothing kept: 1"))


def test_a_missing_model_is_an_error_and_not_a_score():
    with pytest.raises(CommandError, match="No language model"):
        evaluate("--extractor=model")
