import ast
import gettext
import io
import re

import pytest

from companion.text import Words
from tools.translations import ROOT, TRANSLATED, compiled, forms, po_file, template, translations

SOURCE = [message for message in template() if message.id]


def slots(text):
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    return translations(request.param)


def test_every_message_is_translated_and_none_is_left_over(catalogue):
    def translated(message):
        found = catalogue.get(message.id, message.context)
        return found and found.id == message.id and all(forms(found.string)) and not found.fuzzy

    assert [message.id for message in SOURCE if not translated(message)] == []
    assert len(catalogue) == len(SOURCE), "run make translations"


def test_placeholders_match(catalogue):
    wrong = []
    for message in filter(lambda it: it.id, catalogue):
        wanted = slots(forms(message.id)[-1])
        for number, form in enumerate(forms(message.string), 1):
            # A singular may spell its number out, but the last form serves any number.
            optional = {"{n}"} if number < len(forms(message.string)) else set()
            if not wanted - optional <= slots(form) <= wanted:
                wrong.append((message.id, form))
    assert wrong == []


def test_the_compiled_files_are_current(catalogue):
    fresh, stored = compiled(catalogue), po_file(catalogue.locale_identifier).parent
    assert fresh["page.json"] == (stored / "page.json").read_bytes(), "run make translations"
    now, then = (
        gettext.GNUTranslations(io.BytesIO(mo))._catalog | {"": ""}
        for mo in (fresh["messages.mo"], (stored / "messages.mo").read_bytes())
    )
    assert now == then, "run make translations"


@pytest.mark.parametrize(
    ("language", "epidemic", "outbreak"), [("it", "Epidemia", "Focolaio"), ("zh", "蔓延", "爆发")]
)
def test_the_rulebooks_terms(language, epidemic, outbreak):
    assert [Words(language).say(it) for it in ("Epidemic", "Outbreak")] == [epidemic, outbreak]


def test_plurals():
    italian = [Words("it").plural("{n} card", "{n} cards", n) for n in (0, 1, 2)]
    assert italian == ["0 carte", "1 carta", "2 carte"]


def test_babel_misses_no_message():
    """It reads tokens, and cannot see a call inside an f-string."""
    known = {forms(it.id)[0] for it in SOURCE}
    files = (
        it for folder in ("companion", "hardware", "web") for it in (ROOT / folder).rglob("*.py")
    )
    calls = (
        it
        for path in files
        for it in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(it, ast.Call)
    )
    said = [
        it.args[0].value
        for it in calls
        if ast.unparse(it.func).rpartition(".")[2] in ("say", "plural", "Phrase")
        and isinstance(it.args[0], ast.Constant)
    ]
    assert len(said) > 500
    assert [it for it in said if it not in known] == []
