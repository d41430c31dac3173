"""Brings each language's .po file up to date with the source, and compiles it.

Run as `make translations`, after changing a message or a translation.
"""

import ast
import gettext
import io
import json
import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.text.words import LANGUAGES, LOCALES

ROOT = Path(__file__).parents[2]
TRANSLATED = [language for language in LANGUAGES if language != "en"]
# Enough for any language's plurals, which repeat every hundred.
PLURALS_LISTED = 200
# For each call that translates: how many of its first arguments are a context, and a message.
PYTHON_CALLS = {"say": (0, 1), "Phrase": (0, 1), "count": (0, 2), "say_as": (1, 1)}
LITERAL = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
SCRIPT_CALL = re.compile(rf"(?<![\w.$])(?<!function )(t|tn)\(\s*(?:{LITERAL}(?:,\s*{LITERAL})?)?")
TEMPLATE_CALL = re.compile(rf"words\.say\({LITERAL}")


def template():
    """Every message of the source, with the files that use it."""
    catalogue = Catalog()
    for folder in ("companion", "hardware", "web"):
        for path in sorted((ROOT / folder).rglob("*")):
            reader = {".py": _python, ".js": _script, ".html": _template}.get(path.suffix)
            for context, texts in reader(path.read_text(encoding="utf-8"), path) if reader else ():
                known = catalogue.get(texts[0], context)
                assert not known or forms(known.id) == texts, f"{texts[0]!r} has two sets of forms"
                place = [(path.relative_to(ROOT).as_posix(), None)]
                catalogue.add(
                    texts if len(texts) > 1 else texts[0], context=context, locations=place
                )
    return catalogue


def po_file(language):
    return LOCALES / language / "LC_MESSAGES" / "messages.po"


def translations(language):
    with po_file(language).open("rb") as file:
        return read_po(file, locale=language)


def compiled(catalogue):
    """What the box reads at run time, by file name: everything for Python, and the page's own."""
    mo = io.BytesIO()
    write_mo(mo, catalogue)
    plural = gettext.c2py(catalogue.plural_expr)
    page = {
        "plural": "".join(str(plural(n)) for n in range(PLURALS_LISTED)),
        "messages": {
            message.id[0] if message.pluralizable else message.id: message.string
            for message in catalogue
            if any(place.endswith(".js") for place, _ in message.locations) and message.string
        },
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


def _python(source, _path):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            contexts, messages = PYTHON_CALLS.get(name, (0, 0))
            texts = [getattr(it, "value", None) for it in call.args[: contexts + messages]]
            if (
                messages
                and len(texts) == contexts + messages
                and all(isinstance(it, str) for it in texts)
            ):
                yield texts[0] if contexts else None, tuple(texts[contexts:])


def _script(source, path):
    for name, one, many in SCRIPT_CALL.findall(source):
        literals = (one,) if name == "t" else (one, many)
        assert all(literals), f"{path} translates something that is not a literal"
        yield None, tuple(map(ast.literal_eval, literals))


def _template(source, _path):
    return ((None, (ast.literal_eval(text),)) for text in TEMPLATE_CALL.findall(source))


if __name__ == "__main__":
    main()
