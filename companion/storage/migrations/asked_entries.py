"""Entries of databases up to format 3, whose games could ask whether a city was full.

A yes becomes an `outbreak`, and a count a correction. A city that was asked about is offered its
cube by the entry that first raised the question, so a plain no is left with nothing to say.
"""

from collections.abc import Callable, Iterator
from typing import Any

from companion.rules import CITY_LIMIT, Card, State, effects
from companion.rules.flow import cubes, turn
from companion.rules.flow.draft import Draft
from companion.rules.flow.infection import merged
from companion.rules.model.card import Offered, Placement
from companion.storage.model import Entry
from companion.values import replace

Json = dict[str, Any]
REPLIES = ("broke-out", "no-outbreak", "supply-held", "ended")
RAISE_QUESTIONS = (effects.CardDrawn, effects.EpidemicStruck, effects.BottomDrawn)


def upgraded(fields: Json, decode: Callable[[Json], Entry]) -> Entry:
    """`fields` is the entry as plain JSON, and `decode` reads that of the present format."""
    table, card = fields["state"]["table"], fields["state"].get("card") or {}
    asked = card.get("questions", [])
    if table["tracking"] == "full":
        card["overflowing"] = [question["city"] for question in asked]
    asks = table.get("questions", True)
    commands = list(_commands(fields, asks=asks))
    entry = decode(fields | {"commands": commands, "effects": list(_effects(fields, commands))})
    if asks and table["tracking"] == "cubes" and entry.state.card:
        return _with_offers(entry, entry.state.card, asked)
    return entry


def retold(head: Entry) -> Entry:
    """The play at which a game was left, telling of every city that was still to be asked about."""
    if head.kind != "play":
        return head
    told = {effect.city for effect in head.effects if isinstance(effect, effects.Placed)}
    untold = (_placed(cube) for cube in head.state.place if cube.city not in told)
    return replace(head, effects=(*head.effects, *untold))


def _commands(fields: Json, *, asks: bool) -> Iterator[Json]:
    state = fields["state"]
    replies = (effect for effect in fields["effects"] if effect["type"] in REPLIES)
    is_open = asks and state["card"] and not state["card"].get("resolved")
    # A question kept back an Intensify or a choice, which a cure must not bring on.
    holds_up = is_open and (state["phase"] == "intensify" or state.get("queue"))
    for command in fields["commands"]:
        if command["type"] in ("cure", "eradicate") and holds_up and not state["outcome"]:
            colour = command["colour"]
            yield {"type": "set-cure", "colour": colour, "status": state["cures"][colour]}
        elif command["type"] == "answer":
            yield from _answer(command, next(replies), state)
        elif command["type"] == "outbreak" and asks and state["table"]["tracking"] == "cubes":
            # It could name any city, and was always for the card in play.
            card = {"card": state["card"]["city"], "force": True} if state["card"] else {}
            yield _outbreak(next(replies)) | card
        elif command["type"] == "outbreak" and asks and not {"card", "colour"} & command.keys():
            yield {"type": "outbreak"}
        elif command["type"] != "set-questions":
            yield command


def _answer(answer: Json, reply: Json, state: Json) -> Iterator[Json]:
    found = answer.get("cubes")
    if reply["type"] == "broke-out":
        yield _outbreak(reply)
    elif reply["type"] == "ended":
        yield {"type": "set-outcome", "outcome": "cubes"}
    elif reply["type"] == "supply-held":
        yield {"type": "set-supply", "colour": reply["colour"], "cubes": found or 0}
    else:
        city, colour = reply["city"], reply["colour"]
        offered = CITY_LIMIT if reply.get("epidemic") else reply.get("cubes", 1)
        # A city can be offered another cube in the same chain.
        later = sum(it["city"] == city for it in (state["card"] or {}).get("questions", ()))
        total = later + (state["cubes"][colour].get(city, 0) if found is None else found + offered)
        if total < CITY_LIMIT or found is not None:
            total = min(total, CITY_LIMIT)
            yield {"type": "set-cubes", "city": city, "colour": colour, "cubes": total}


def _outbreak(broke_out: Json) -> Json:
    return {"type": "outbreak", "city": broke_out["city"], "colour": broke_out["colour"]}


def _effects(fields: Json, commands: list[Json]) -> Iterator[Json]:
    if any(command["type"] == "answer" for command in fields["commands"]):
        counts = (it for it in commands if it["type"] in ("set-cubes", "set-supply"))
        yield from ({"type": "corrected", "correction": count} for count in counts)
    for effect in fields["effects"]:
        kind = effect.get("correction", effect)["type"]
        if kind not in ("no-outbreak", "supply-held", "set-questions"):
            yield effect


def _with_offers(entry: Entry, card: Card, asked: list[Json]) -> Entry:
    """Makes the card one that can still break out, and plays on past its open questions."""
    colour, state = card.colour, entry.state
    if colour is None or card.kind == "setup":
        return entry
    open_cubes = [
        Placement(
            it["city"], colour, CITY_LIMIT if it["epidemic"] else it.get("cubes", 1), it.get("when")
        )
        for it in asked
    ]
    card = replace(
        card,
        serial=1,
        turn=state.turn - (state.phase == "turn"),
        offered=_offered(state, card, colour),
        place=merged((*card.place, *open_cubes)),
    )
    draft = Draft(replace(state, card=card, recent=(card,), place=(*state.place, *open_cubes)))
    for cube in open_cubes:
        bound = min(draft.state.count(cube.city, colour) + cube.cubes, CITY_LIMIT)
        cubes.set_count(draft, cube.city, colour, bound, confirmed=False)
    if not card.resolved:
        turn.move_on(draft)
    if any(isinstance(effect, RAISE_QUESTIONS) for effect in entry.effects):
        raised = [*map(_placed, open_cubes), *draft.effects]
    else:
        broken = [it.city for it in entry.effects if isinstance(it, effects.BrokeOut)]
        by_city = {cube.city: cube for cube in open_cubes}
        near = (link for city in broken for link in state.box.cities[city].links)
        raised = [_placed(by_city[city]) for city in near if city in by_city]
    return replace(entry, state=draft.state, effects=(*entry.effects, *raised))


def _offered(state: State, card: Card, colour: str) -> tuple[Offered, ...]:
    if card.eradicated or card.city not in state.box.cities:
        return ()
    links = (link for city in card.outbreaks for link in state.box.cities[city].links)
    offers = dict.fromkeys(links, 1) | {card.city: CITY_LIMIT if card.kind == "epidemic" else 1}
    return tuple(Offered(city, count, state.count(city, colour)) for city, count in offers.items())


def _placed(cube: Placement) -> effects.Placed:
    return effects.Placed(cube.city, cube.colour, cube.cubes, may_overflow=True, when=cube.when)
