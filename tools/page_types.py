"""Writes the page's types from the Python ones. `make lint` runs it, so they are never stale."""

import json
from pathlib import Path
from typing import get_type_hints

from msgspec import inspect

from companion.live.view import GameView, RevisionView
from companion.narration import Cue
from companion.odds import LookAhead, Range
from companion.rules import Command
from companion.rules.model.state import Assistance, CureStatus, Outcome
from companion.rules.offers import CORRECTIONS, PLAYS
from companion.rules.offers.offer import Offer
from web.views import schemas

TARGET = Path(schemas.__file__).parents[1] / "api.d.ts"
ALIASES = {
    "Command": Command,
    "Cue": Cue,
    "Assistance": Assistance,
    "CureStatus": CureStatus,
    "Outcome": Outcome,
    "Box": schemas.BoxView,
    "Odds": schemas.OddsView,
}
ROOTS = (
    GameView,
    RevisionView,
    LookAhead,
    schemas.NarrationView,
    schemas.TipView,
    schemas.LogTurn,
    schemas.BoxChoices,
    schemas.ShelfFacts,
    schemas.OpenDeck,
    schemas.PastedDeck,
    schemas.GameResult,
    schemas.Talk,
    schemas.RecoveryView,
    schemas.RestorePreview,
    schemas.TableRecord,
    schemas.Year,
    Offer,
)
# The browser has a Range of its own.
RENAMED: dict[type, str] = {Range: "OddsRange"}
PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.CustomType: "string",  # A Phrase, in words.
    inspect.AnyType: "any",
}


class Writer:
    def __init__(self) -> None:
        self.structs: dict[str, tuple[type, str]] = {}

    def name(self, it: inspect.Type) -> str:
        match it:
            case inspect.StructType():
                return self._struct(it)
            case inspect.UnionType(types):
                return " | ".join(map(self.name, types))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.CollectionType(item_type=item):
                return f"Array<{self.name(item)}>"
            case inspect.TupleType(items):
                return f"[{', '.join(map(self.name, items))}]"
            case inspect.DictType(key, value):
                return f"Record<{self.name(key)}, {self.name(value)}>"
        return PLAIN[type(it)]

    def _struct(self, it: inspect.StructType) -> str:
        name = RENAMED.get(it.cls, it.cls.__name__) + ("Command" if it.tag else "")
        if name not in self.structs:
            self.structs[name] = it.cls, ""
            omits = it.cls.__struct_config__.omit_defaults
            fields = [f"{it.tag_field}: {json.dumps(it.tag)}"] if it.tag else []
            for field in it.fields:
                unset = "UnsetType" in str(get_type_hints(it.cls)[field.name])
                omitted, kind = omits and not field.required, self.name(field.type)
                # Only a command, which the page also sends, spells such a default out.
                if omitted and not it.tag:
                    kind = kind.removesuffix(" | null")
                fields.append(f"{field.name}{'?' * (unset or omitted)}: {kind}")
            self.structs[name] = it.cls, "; ".join(fields)
        assert self.structs[name][0] is it.cls, f"two structs are called {name}"
        return name


def declarations() -> str:
    writer = Writer()
    for root in ROOTS:
        writer.name(inspect.type_info(root))
    types = {name: writer.name(inspect.type_info(it)) for name, it in ALIASES.items()}
    types |= {name: f"{{ {fields} }}" for name, (_, fields) in writer.structs.items()}
    types["PlayGroup"] = " | ".join(map(json.dumps, PLAYS))
    types["CorrectionGroup"] = " | ".join(map(json.dumps, CORRECTIONS))
    types["ShelfEntry"] = "(BoxChoices | { id: string; faults: string }) & ShelfFacts"
    told = "narration: NarrationView; offered: Record<PlayGroup, Offer[]>"
    told += "; recovery: RecoveryView | null"
    types["State"] = f"RevisionView & GameView & {{ {told} }}"
    return "".join(f"type {name} = {it};\n" for name, it in types.items())


if __name__ == "__main__":
    TARGET.write_text(f"// Written by tools/page_types.py.\n{declarations()}", encoding="utf-8")
