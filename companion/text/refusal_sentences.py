"""A sentence for each refusal, in words that teach its rule."""

from companion.errors import Phrase
from companion.rules.model.refusal import RefusalCode

SENTENCES: dict[RefusalCode, Phrase] = {
    "actions-are-over": Phrase("Actions come before the player cards are drawn."),
    "already-broke-out": Phrase("{city} has already broken out for this card."),
    "already-cured": Phrase("The {colour} disease is already cured."),
    "already-eradicated": Phrase("The {colour} disease is eradicated."),
    "already-in-force": Phrase("{effect} is already in force."),
    "already-there": Phrase("That pawn is already in {city}."),
    "bottom-card-first": Phrase("Turn the bottom infection card first."),
    "box-exists": Phrase("There is already a box called “{name}”."),
    "box-has-its-own": Phrase("This box has {colour} cubes or a {what} card of its own already."),
    "box-has-changed": Phrase("This deck has changed since you opened it."),
    "card-exists": Phrase("This game already has a card called “{name}”. Add a copy instead."),
    "already-imported": Phrase("This game is in History already, and would count twice."),
    "not-in-a-campaign": Phrase("That game is not part of a campaign."),
    "box-is-extended": Phrase("The box “{name}” extends this one. Delete that first."),
    "box-sees-that": Phrase("With everything tracked, the companion works that out itself."),
    "build-needs-card": Phrase("Building a station costs the card of the city you are in: {card}."),
    "cannot-fly-so": Phrase("Only the second edition's Operations Expert has that flight."),
    "cannot-leave": Phrase(
        "No pawn leaves {city} until {colour} has been treated there this turn."
    ),
    "cannot-mend": Phrase("Only games with real decks and open hands can be mended."),
    "cannot-move-others": Phrase("Only the Dispatcher moves other pawns, or sends one to another."),
    "cannot-store": Phrase("Only the Contingency Planner can store an event."),
    "card-is-elsewhere": Phrase("{card} is already somewhere else."),
    "card-named-twice": Phrase("{city} is named more often than it has cards."),
    "card-needed": Phrase("Name the card's city."),
    "card-was-discarded": Phrase("{card} is in the player discards."),
    "challenges-clash": Phrase("{one} and {another} cannot be played together: each adds purple."),
    "charter-needs-card": Phrase(
        "A charter flight costs the card of the city that the pawn leaves: {card}."
    ),
    "choice-open": Phrase("First pick one of the choices that are offered."),
    "comes-before-epidemic": Phrase("{card} comes before the turn's epidemics and infections."),
    "cure-needs-cards": Phrase(
        "This cure costs exactly {cards} {colour} city cards from your hand."
    ),
    "cure-needs-fifth": Phrase(
        "This cure costs exactly {cards} city cards. Cities with {colour} among them: {naming}."
    ),
    "cure-needs-samples": Phrase("That takes {cubes} {colour} samples on the role card."),
    "cure-needs-station": Phrase("A cure can only be found at a research station."),
    "deck-is-dealt": Phrase("The companion deals this deck, so name no card."),
    "deck-is-empty": Phrase("The infection deck is empty. Shuffle the discards in."),
    "deck-not-exhausted": Phrase("The discards are reshuffled only when the deck has run out."),
    "direct-needs-card": Phrase("A direct flight costs the card of where it lands: {card}."),
    "drawn-already": Phrase("{card} has come already in this game."),
    "ending-stands": Phrase("Correct the outbreaks or the cures to play on."),
    "epidemic-mid-step": Phrase("Epidemics come before the turn's infection cards."),
    "epidemic-needs-card": Phrase("Say which of the strain's epidemics it is, as “card”."),
    "epidemic-overdue": Phrase("Epidemic {number} must have come by now: its pile is used up."),
    "epidemics-are-dealt": Phrase("The companion says when an epidemic comes. Press Draw."),
    "drawn-card-waiting": Phrase("A special card has been drawn. Press Draw to resolve it."),
    "blank-deal": Phrase("A deal needs a code or some words. Leave it out for a fresh shuffle."),
    "after-an-unseen-card": Phrase(
        "Only draws can follow a card that you have not seen yet. Send the rest afterwards."
    ),
    "deal-in-play": Phrase("Another game on this deal has not ended. End it or delete it first."),
    "deal-or-seed": Phrase("Give a deal or a seed, but not both."),
    "no-deal": Phrase("Only a finished game that was dealt here has a deal to show."),
    "odd-cards-drawn": Phrase("Player cards drawn would be {count}, but each turn takes two."),
    "too-few-discards": Phrase(
        "By turn {turn}, more infection cards have been turned than are entered as discards or as "
        "known to be on top."
    ),
    "pile-not-reached": Phrase(
        "Epidemic {number} cannot have come: its pile has not been reached."
    ),
    "outbreak-before-a-turn": Phrase(
        "No player card has been drawn, so nothing can have broken out."
    ),
    "too-many-cubes": Phrase("That is {count} {colour} on the board, and the box has {most}."),
    "epidemic-waiting": Phrase("An epidemic has been drawn. Resolve it first."),
    "epidemics-misplaced": Phrase("By the piles, those cards cannot hold that many epidemics."),
    "event-not-held": Phrase("Only whoever holds {card} can play it."),
    "events-are-not-shared": Phrase("Events cannot be passed to another player."),
    "field-needed": Phrase("This command needs “{field}”."),
    "flight-needs-station-and-city": Phrase(
        "That flight leaves from a station and costs a city card."
    ),
    "flight-once-a-turn": Phrase("The Operations Expert has that flight once a turn."),
    "forecast-cards-differ": Phrase("Put back the same cards that Forecast showed."),
    "forecast-open": Phrase("Put Forecast's cards back first."),
    "game-in-play": Phrase("This is the game in play. Start another first."),
    "game-over": Phrase("The game is over."),
    "hand-is-private": Phrase("That hand is private. Play it from the phone that holds its seat."),
    "hands-are-private": Phrase("Hands are private until the game ends."),
    "history-is-lost": Phrase(
        "This game lost its earlier plays with a damaged database, so it has no record."
    ),
    "in-setup": Phrase("Draw the set-up cards first."),
    "look-first": Phrase("Finish looking at the top cards first."),
    "name-cards-first": Phrase("Name the player cards that were drawn first, on a phone."),
    "needs-its-card": Phrase("{effect} names a card or a pawn, so only its own card begins it."),
    "needs-lower-tracking": Phrase("{what} cannot be played with this tracking. Choose “{level}”."),
    "no-actions-left": Phrase("The turn's actions are spent. Draw the player cards."),
    "no-card-shown": Phrase("No infection card is in play to break out."),
    "no-choice": Phrase("There is nothing to choose now."),
    "no-cure-yet": Phrase("{card} comes straight after a cure that has cubes on the board."),
    "no-epidemics-left": Phrase("No epidemic is left in the player deck."),
    "no-forecast": Phrase("Play Forecast first."),
    "no-pawn-there": Phrase("The Dispatcher sends a pawn to another pawn, and {city} has none."),
    "no-question": Phrase("There is no question to answer."),
    "no-sample": Phrase("Nobody holds a {colour} sample."),
    "no-second-epidemic": Phrase("These two cards cannot both be epidemics."),
    "no-step-to-rewind": Phrase("There is no infect step to take back."),
    "no-such-card": Phrase("This game has no {city} card. Add it to the deck first."),
    "no-such-play": Phrase("That entry is not in this game's log."),
    "not-a-city-card": Phrase("Only a city's card can be removed, and {card} is not one."),
    "not-a-recent-card": Phrase("That outbreak's card is not among the last ones turned."),
    "not-at-bottom": Phrase("{city} cannot be at the bottom of the deck."),
    "not-before-draw": Phrase("{action} comes before the turn's player cards are drawn."),
    "not-between-cards": Phrase("Finish the card in play first."),
    "not-between-turns": Phrase("Finish this turn first."),
    "not-cured": Phrase("The {colour} disease has no cure yet."),
    "not-discarded-yet": Phrase(
        "In the first edition, {city} is discarded only when the step ends."
    ),
    "not-in-discard": Phrase("{city} is not in the discard pile."),
    "not-in-hand": Phrase("{card} is not in that hand."),
    "not-in-player-deck": Phrase("Those cards are not in the player deck."),
    "not-in-player-discard": Phrase("{card} is not in the player discards."),
    "not-in-that-pile": Phrase("{city} is not in that pile."),
    "not-in-this-game": Phrase("{card} is not in this game. Its expansion is chosen at set-up."),
    "not-linked": Phrase("Driving follows one line, and none joins {origin} to {city}."),
    "not-offered": Phrase("No card of this step or the last offered {city} a cube."),
    "not-on-top": Phrase("{city} cannot be on top yet."),
    "not-one-of": Phrase("{name} must be one of: {choices}."),
    "not-this-role": Phrase("{action} belongs to another role."),
    "not-tracked": Phrase("This game does not track that, so it needs no entry."),
    "not-won-so": Phrase("That wins only once the other four diseases are cured."),
    "nothing-to-intensify": Phrase("No epidemic is waiting to intensify."),
    "nothing-to-name": Phrase("No drawn player card is waiting to be named."),
    "nothing-to-redo": Phrase("There is nothing to redo."),
    "nothing-to-treat": Phrase(
        "Treating takes a cube from your own city, and {city} has no {colour}."
    ),
    "nothing-to-undo": Phrase("There is nothing to undo."),
    "once-a-turn": Phrase("{action} can be used once a turn."),
    "one-stored-event": Phrase("The Contingency Planner stores one event at a time."),
    "opens-the-turn": Phrase("{action} comes before the turn's first action."),
    "out-of-range": Phrase("{name} must be from {least} to {most}."),
    "over-hand-limit": Phrase(
        "A hand is over {limit} cards. Its owner must discard or play an event first."
    ),
    "player-deck-is-dealt": Phrase(
        "The companion deals the player cards, epidemics too. Just draw."
    ),
    "quiet-night-pending": Phrase("One Quiet Night is already waiting."),
    "relocate-a-station": Phrase("All {stations} stations are out. Choose one to move."),
    "role-needs-challenge": Phrase("The {role} is played only with {what}."),
    "role-twice": Phrase("Only one player can be the {role}."),
    "seat-is-taken": Phrase("Another phone holds that seat."),
    "share-needs-active": Phrase("Cards pass between the active player and one other."),
    "share-needs-same-city": Phrase("To pass a card, both pawns must be in the same city."),
    "share-needs-this-card": Phrase(
        "Only the card of this city, {city}, can be passed. The Researcher can give any."
    ),
    "shuttle-needs-stations": Phrase("A shuttle flight joins two stations, and {city} has none."),
    "station-already": Phrase("{city} already has a station."),
    "stations-to-spare": Phrase("A station is moved only when all {stations} are out."),
    "store-needs-discarded-event": Phrase("Only an event from the player discards can be stored."),
    "supply-too-low": Phrase(
        "That needs more {colour} on the board than the {cubes} tracked. Correct the cities first."
    ),
    "third-card": Phrase("Both of this turn's player cards have been entered."),
    "third-epidemic": Phrase("Two player cards hold two epidemics at most."),
    "treat-takes-longer": Phrase("Treating the strain takes 2 actions of one turn."),
    "unknown-card": Phrase("There is no player card “{name}”."),
    "unknown-city": Phrase("There is no city “{name}”."),
    "unknown-colour": Phrase("There is no colour “{name}”."),
    "unused-field": Phrase("This command takes no “{field}”."),
    "within-hand-limit": Phrase("Cards are discarded only from a hand of more than {limit}."),
}
