"""The refusals of `full` tracking, each in words that teach its rule."""

from collections.abc import Callable
from typing import Any

from companion.rules.refusal import RefusalCode
from companion.text.words import Words

FULL_SENTENCES: dict[RefusalCode, Callable[[Words, dict[str, Any]], str]] = {
    "actions-are-over": lambda w, v: w.say("Actions come before the player cards are drawn."),
    "already-there": lambda w, v: w.say("That pawn is already in {city}.", **v),
    "box-sees-that": lambda w, v: w.say("With everything tracked, the box works that out itself."),
    "build-needs-card": lambda w, v: w.say(
        "Building a station costs the card of the city you are in: {card}.", **v
    ),
    "cannot-fly-so": lambda w, v: w.say(
        "Only the second edition's Operations Expert has that flight."
    ),
    "cannot-move-others": lambda w, v: w.say(
        "Only the Dispatcher moves other pawns, or sends one to another."
    ),
    "cannot-store": lambda w, v: w.say("Only the Contingency Planner can store an event."),
    "card-is-elsewhere": lambda w, v: w.say("{card} is already somewhere else.", **v),
    "card-was-discarded": lambda w, v: w.say("{card} is in the player discards.", **v),
    "charter-needs-card": lambda w, v: w.say(
        "A charter flight costs the card of the city that the pawn leaves: {card}.", **v
    ),
    "cure-needs-cards": lambda w, v: w.say(
        "This cure costs exactly {cards} {colour} city cards from your hand.", **v
    ),
    "cure-needs-station": lambda w, v: w.say("A cure can only be found at a research station."),
    "direct-needs-card": lambda w, v: w.say(
        "A direct flight costs the card of where it lands: {card}.", **v
    ),
    "epidemic-waiting": lambda w, v: w.say("An epidemic has been drawn. Resolve it first."),
    "event-not-held": lambda w, v: w.say("Only whoever holds {card} can play it.", **v),
    "events-are-not-shared": lambda w, v: w.say("Events cannot be passed to another player."),
    "field-needed": lambda w, v: w.say("This command needs “{field}”.", **v),
    "flight-needs-station-and-city": lambda w, v: w.say(
        "That flight leaves from a station and costs a city card."
    ),
    "flight-once-a-turn": lambda w, v: w.say("The Operations Expert has that flight once a turn."),
    "hand-is-private": lambda w, v: w.say(
        "That hand is private. Play it from the phone that holds its seat."
    ),
    "hands-are-private": lambda w, v: w.say("Hands are private until the game ends."),
    "name-cards-first": lambda w, v: w.say(
        "Name the player cards that were drawn first, on a phone."
    ),
    "no-actions-left": lambda w, v: w.say("All four actions are spent. Draw the player cards."),
    "no-pawn-there": lambda w, v: w.say(
        "The Dispatcher sends a pawn to another pawn, and {city} has none.", **v
    ),
    "not-discarded-yet": lambda w, v: w.say(
        "In the first edition, {city} is discarded only when the step ends.", **v
    ),
    "not-in-hand": lambda w, v: w.say("{card} is not in that hand.", **v),
    "not-in-player-deck": lambda w, v: w.say("Those cards are not in the player deck."),
    "not-in-player-discard": lambda w, v: w.say("{card} is not in the player discards.", **v),
    "not-linked": lambda w, v: w.say(
        "Driving follows one line, and none joins {origin} to {city}.", **v
    ),
    "not-tracked": lambda w, v: w.say("This game does not track that, so it needs no entry."),
    "nothing-to-name": lambda w, v: w.say("No drawn player card is waiting to be named."),
    "nothing-to-treat": lambda w, v: w.say(
        "Treating takes a cube from your own city, and {city} has no {colour}.", **v
    ),
    "one-stored-event": lambda w, v: w.say("The Contingency Planner stores one event at a time."),
    "over-hand-limit": lambda w, v: w.say(
        "A hand is over {limit} cards. Its owner must discard or play an event first.", **v
    ),
    "player-deck-is-dealt": lambda w, v: w.say(
        "The box deals the player cards, epidemics too. Just draw."
    ),
    "relocate-a-station": lambda w, v: w.say(
        "All {stations} stations are out. Choose one to move.", **v
    ),
    "seat-is-taken": lambda w, v: w.say("Another phone holds that seat."),
    "share-needs-active": lambda w, v: w.say("Cards pass between the active player and one other."),
    "share-needs-same-city": lambda w, v: w.say(
        "To pass a card, both pawns must be in the same city."
    ),
    "share-needs-this-card": lambda w, v: w.say(
        "Only the card of this city, {city}, can be passed. The Researcher can give any.", **v
    ),
    "shuttle-needs-stations": lambda w, v: w.say(
        "A shuttle flight joins two stations, and {city} has none.", **v
    ),
    "station-already": lambda w, v: w.say("{city} already has a station.", **v),
    "stations-to-spare": lambda w, v: w.say(
        "A station is moved only when all {stations} are out.", **v
    ),
    "store-needs-discarded-event": lambda w, v: w.say(
        "Only an event from the player discards can be stored."
    ),
    "unknown-card": lambda w, v: w.say("There is no player card “{name}”.", **v),
    "within-hand-limit": lambda w, v: w.say(
        "Cards are discarded only from a hand of more than {limit}.", **v
    ),
}
