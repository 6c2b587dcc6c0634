import re
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from django.urls import reverse

from scripts import translations
from spaces.models import Actor

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?\d*[a-zA-Z%]|\{\w+\}|</?\w[^>]*>")
HANGUL = re.compile("[가-힣]")
# Korean particles that change with the sound before them, which a placeholder leaves unknown.
PARTICLE = re.compile(
    r"(%(\(\w+\))?[sd]|\{\w+\})”?(을|를|이|가|은|는|와|과|로|으로)(?![가-힣])|\((을|를|이|가|은|는|와|과|으)\)"
)
NOT_TEXT = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}", re.DOTALL
)
SAME_IN_EVERY_LANGUAGE = re.compile(r"Memory Admin|English|\w+=\S+")


class ShownText(HTMLParser):
    LITERAL = {"code", "kbd", "pre"}
    READ_OUT = {"alt", "aria-label", "hx-confirm", "placeholder", "title"}

    def __init__(self):
        super().__init__()
        self.texts, self.depth = [], 0

    def handle_starttag(self, tag, attributes):
        self.depth += tag in self.LITERAL
        self.texts += [value for name, value in attributes if name in self.READ_OUT and value]

    def handle_endtag(self, tag):
        self.depth -= tag in self.LITERAL

    def handle_data(self, data):
        if not self.depth:
            self.texts.append(data)


def unmarked(template):
    parser = ShownText()
    parser.feed(NOT_TEXT.sub(" ", template))
    parser.close()
    texts = [text.strip() for text in parser.texts]
    texts += re.findall(r"""\|default(?:_if_none)?:["']([^"']*)""", template)
    return [text for text in texts if re.search("[A-Za-z]{2}", SAME_IN_EVERY_LANGUAGE.sub("", text))]


@pytest.fixture(scope="module")
def catalog():
    return translations.updated(translations.read())


@pytest.fixture(scope="module")
def pairs(catalog):
    """English and Korean. Korean has one form for every number, which follows the English plural."""
    return [
        (message.id[-1], message.string[0]) if message.pluralizable else (message.id, message.string)
        for message in catalog
        if message.id and any(message.string or "")
    ]


def test_every_string_is_translated(catalog):
    assert translations.untranslated(catalog) == []


def test_the_catalogue_holds_the_sources_strings_and_no_others(catalog):
    assert translations.PO.read_text("utf-8") == translations.as_po(catalog).decode(), "Run make translations"


def test_the_compiled_catalogue_is_current(catalog):
    is_current = translations.MO.read_bytes() == translations.as_mo(catalog)
    assert is_current, "Run make translations"


def test_translations_keep_their_placeholders_and_tags(pairs):
    def placeholders(text):
        found = PLACEHOLDER.findall(text)
        return sorted(found), [each for each in found if re.match(r"%[^(]", each)]

    assert [pair for pair in pairs if placeholders(pair[0]) != placeholders(pair[1])] == []


def test_translations_are_in_korean(pairs):
    assert [korean for _english, korean in pairs if not HANGUL.search(korean) and " " in korean] == []


def test_no_particle_depends_on_a_placeholders_value(pairs):
    assert [korean for _english, korean in pairs if PARTICLE.search(korean)] == []


def test_templates_mark_all_their_text():
    found = {path: unmarked(path.read_text("utf-8")) for path in translations.templates()}
    assert found
    assert {str(path): texts for path, texts in found.items() if texts} == {}


def test_unmarked_text_is_noticed():
    template = (
        """<p title="Hint">{% translate "Marked" %} <code>a command</code> Hello {{ x|default:"None" }}"""
    )
    assert unmarked(template) == ["Hint", "Hello", "None"]


def test_the_switch_changes_the_language(console):
    assert "New space" in console.get("/").text
    page = console.post(reverse("set_language"), {"language": "ko", "next": "/"}, follow=True).text
    assert '<html lang="ko">' in page
    assert "새 공간" in page
    assert "New space" not in page


@pytest.mark.parametrize(
    ("zone", "shown"), [("Asia/Seoul", "2026-03-06 05:30"), ("No/Where", "2026-03-05 20:30")]
)
def test_times_show_in_the_readers_zone(console, zone, shown):
    Actor.objects.update(last_login=datetime(2026, 3, 5, 20, 30, tzinfo=UTC))
    console.cookies["zone"] = zone
    assert f">{shown}</time>" in console.get(reverse("people")).text
