"""The deck editor: a box to edit, a pasted list as it is understood, and saving."""

from flask import Blueprint, Response, jsonify, request
from msgspec import Struct
from msgspec.structs import asdict

from companion.boxes.drafts import Deck, DeckCard, box_from_deck, deck_of
from companion.boxes.files import LARGEST_BOX, is_a_list
from companion.boxes.included import empty_box, known_cities, known_city
from companion.boxes.names import make_id
from companion.errors import Phrase
from companion.live.boxes import version
from companion.rules import Box
from companion.rules.model.box import LONGEST_NAME, USUAL_SUPPLY, in_language
from companion.rules.model.fields import Id
from companion.text.names import box_name, colour_name
from companion.typed_files import BadFile
from companion.values import replace
from web import bodies
from web.routes.boxes import on_shelf
from web.services import services, words
from web.views.boxes import box_choices
from web.views.schemas import ListQuestion, OpenDeck, PastedCard, PastedDeck

routes = Blueprint("decks", __name__, url_prefix="/api")


class Edited(Struct, forbid_unknown_fields=True):
    deck: Deck
    # The box that it started from. With that box's `version`, it takes its place.
    base: Id | None = None
    version: str | None = None
    force: bool = False


@routes.get("/deck")
@routes.get("/boxes/<name>/deck")
def open_deck(name: str | None = None) -> Response:
    box, language, live = on_shelf(name) if name else empty_box(), words(), services().live
    is_own = name in live.boxes.all() and not live.shelf.is_shipped(name or "")
    deck = deck_of(replace(box, name=box_name(language, box) if name else ""), language.language)
    colours = {it: colour_name(language, it) for it in (*box.colours, *USUAL_SUPPLY, "purple")}
    return jsonify(OpenDeck(deck, version(box), is_own, colours))


@routes.post("/decks/read")
def read_list() -> Response:
    """Nothing is saved."""
    # Few tables ever need it, and memory is short.
    from companion.boxes.lists.reader import Reader, near_city

    content, file = bodies.read_file(LARGEST_BOX)
    if not is_a_list(content, file):
        raise BadFile(Phrase("{file} is a whole box. Upload it as one, from the menu.", file=file))
    read, render = (
        Reader(content, file, bodies.query_json("answers", dict[str, str])),
        words().render,
    )
    near = {card: near_city(read.cards[card].name) for card in read.unsure}
    cards = [
        _pasted(it, it.id in near, near.get(it.id), it.id in read.coloured)
        for it in read.cards.values()
    ]
    questions = [
        ListQuestion(
            key,
            render(it.problem),
            [(answer, render(label)) for answer, label in it.choices.items()],
            it.line,
            it.is_open,
        )
        for key, it in read.questions.asked.items()
    ]
    return jsonify(PastedDeck(cards, questions, list(map(render, read.notes))))


@routes.get("/city")
def city() -> Response:
    """What is known of a name that is typed."""
    name = " ".join(request.args.get("name", "").split())[:LONGEST_NAME]
    known = known_city(name)
    colour = known_cities()[known].colour if known else None
    return jsonify(
        _pasted(DeckCard(id=known or make_id(name), name=name, colour=colour), not known)
    )


@routes.post("/decks")
def save() -> Response:
    edited: Edited = bodies.parse(bodies.read_object(LARGEST_BOX), Edited)
    base: Box = on_shelf(edited.base) if edited.base else empty_box()
    box = box_from_deck(edited.deck, base, words().language, words().say("The deck"))
    over = edited.base if edited.version else None
    return jsonify(
        box_choices(services().live.boxes.save(box, over, edited.version, force=edited.force))
    )


def _pasted(
    card: DeckCard, is_unsure: bool, near: str | None = None, coloured: bool = False
) -> PastedCard:
    city, meant = known_cities().get(card.id), known_city(near) if near else None
    guess = replace(card, id=meant, colour=known_cities()[meant].colour) if meant else None
    return PastedCard(
        **asdict(_as_known(card) if city else card),
        names=city.names if city else {"en": card.name},
        unsure=is_unsure,
        near=guess and _as_known(guess),
        coloured=coloured,
    )


def _as_known(card: DeckCard) -> DeckCard:
    city = known_cities()[card.id]
    card = replace(card, name=in_language(words().language, city.names))
    if card.latitude is None:
        card = replace(card, latitude=city.latitude, longitude=city.longitude)
    return card
