"""Brings each language's .po file up to date with the source, and compiles it.

Run as `make translations`, after changing a message or a translation.
"""

import gettext
import io
import json
import re
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.text.words import LANGUAGES, LOCALES

ROOT = Path(__file__).parents[1]
TRANSLATED = [language for language in LANGUAGES if language != "en"]
# Enough to meet every plural category that a game's counts can.
PLURALS_TRIED = 200
SAYS = {"say": (1,), "Phrase": (1,), "plural": (1, 2), "say_as": ((1, "c"), 2)}
EXTRACTORS = {
    ".py": ("python", SAYS, {}),
    ".html": ("jinja2.ext:babel_extract", SAYS, {"silent": "false"}),
    ".js": ("javascript", {"t": (1,), "tn": (1, 2)}, {"parse_template_string": True}),
}


def template():
    """Every message of the source, with the files that use it."""
    catalogue = Catalog()
    paths = (
        it
        for folder in ("companion", "hardware", "web")
        for it in sorted((ROOT / folder).rglob("*"))
    )
    for path in (it for it in paths if it.suffix in EXTRACTORS):
        method, keywords, options = EXTRACTORS[path.suffix]
        # Babel takes an f-string among a message's values for the message, and warns.
        with redirect_stderr(io.StringIO()):
            found = extract_from_file(method, path, keywords, options=options)
        for _, text, _, context in found:
            known = catalogue.get(text, context)
            assert not known or known.id == text, f"{text!r} has two sets of forms"
            catalogue.add(
                text, context=context, locations=[(path.relative_to(ROOT).as_posix(), None)]
            )
    return catalogue


def po_file(language):
    return LOCALES / language / "LC_MESSAGES" / "messages.po"


def translations(language):
    with po_file(language).open("rb") as file:
        return read_po(file, locale=language)


def compiled(catalogue):
    """What is read at run time, by file name: everything for Python, and the page's own."""
    mo = io.BytesIO()
    write_mo(mo, catalogue)
    index, category = gettext.c2py(catalogue.plural_expr), catalogue.locale.plural_form
    indices = {category(n): index(n) for n in range(PLURALS_TRIED)}
    page = {
        forms(it.id)[0]: {name: it.string[at] for name, at in indices.items()}
        if it.pluralizable
        else it.string
        for it in catalogue
        if any(place.endswith(".js") for place, _ in it.locations) and it.string
    }
    script = json.dumps(page, ensure_ascii=False, indent=0) + "\n"
    return {"messages.mo": mo.getvalue(), "page.json": script.encode()}


def main():
    for language in TRANSLATED:
        path = po_file(language)
        path.parent.mkdir(parents=True, exist_ok=True)
        old = translations(language) if path.exists() else Catalog(locale=language)
        catalogue = Catalog(
            locale=language,
            project="pandemic-companion",
            version="",
            header_comment=old.header_comment if path.exists() else "#",
            creation_date=old.creation_date,
            revision_date=old.creation_date,
            fuzzy=False,
        )
        for message in filter(lambda it: it.id, template()):
            known = old.get(message.id, message.context)
            blank = ("",) * catalogue.num_plurals if message.pluralizable else ""
            same = known and known.pluralizable == message.pluralizable
            catalogue.add(
                message.id,
                known.string if same else blank,
                locations=dict.fromkeys(message.locations),
                context=message.context,
                user_comments=known.user_comments if known else (),
            )
        _write(catalogue, path)
        for name, content in compiled(translations(language)).items():
            path.with_name(name).write_bytes(content)
        missing = sum(not all(forms(message.string)) for message in catalogue)
        print(f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {missing} to translate")


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def _write(catalogue, path):
    po = io.BytesIO()
    write_po(po, catalogue, width=None, include_lineno=False)
    # Babel fills these headers with placeholder names and addresses.
    unwanted = rb'(?m)^("(Report-Msgid-Bugs-To|Last-Translator|Language-Team):|#, python).*\n'
    path.write_bytes(re.sub(unwanted, b"", po.getvalue()))


if __name__ == "__main__":
    main()
