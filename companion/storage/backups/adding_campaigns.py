"""Adds a backup's campaigns. Unless one continues the other, both are kept."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from companion.boxes.campaigns import Campaign, Played, changes
from companion.storage.backups.comparing import Games, Match, continues, family
from companion.storage.backups.naming import Renaming, check_count, free_name
from companion.values import replace

Campaigns = dict[str, Campaign]


class AddedCampaigns(NamedTuple):
    added: int
    renamed: list[Renaming]


def add_campaigns(here: Games, theirs: Games, matches: Mapping[str, Match]) -> AddedCampaigns:
    """Call it before any game here gives way to the backup's copy."""
    before, offered = here.store.campaigns(), [*theirs.store.campaigns().values()]
    own, renamed = {name: with_notes(kept, *offered) for name, kept in before.items()}, []
    noted = sum(own[name] != before[name] for name in own)

    def has_all_of(kept: Campaign, other: Campaign) -> bool:
        return continues(kept, here, other, theirs)

    def begins(kept: Campaign, other: Campaign) -> bool:
        return continues(other, theirs, kept, here)

    new = [other for other in offered if not any(has_all_of(kept, other) for kept in own.values())]
    # One that the backup has just as it is cannot also be the beginning of another.
    unmatched = [
        kept
        for kept in own.values()
        if not any(has_all_of(kept, other) and begins(kept, other) for other in offered)
    ]
    for other in new:
        beginnings = (kept for kept in unmatched if begins(kept, other))
        earlier = max(beginnings, key=lambda kept: len(kept.games) + len(kept.past), default=None)
        unmatched = [kept for kept in unmatched if kept is not earlier]
        placed = _place(own, other, earlier.box.id if earlier else _free_id(other, own), matches)
        if not earlier and placed.box.name != other.box.name:
            renamed.append((other.box.name, placed.box.name))
    _leave_out_strays(own, theirs, matches)
    check_count(len(before), len(own))
    for campaign in own.values():
        here.store.keep_campaign(campaign)
    return AddedCampaigns(len(new) or noted, renamed)


def with_notes(campaign: Campaign, *others: Campaign, overriding: bool = False) -> Campaign:
    """With the others' notes on its games, where it has none of its own."""
    games = (game for other in others for game in other.games.items())
    notes = {family(key): played.note for key, played in games if played.note}
    for key, played in campaign.games.items():
        if family(key) in notes and (overriding or not played.note):
            campaign = campaign.with_game(key, replace(played, note=notes[family(key)]))
    return campaign


def _place(own: Campaigns, other: Campaign, place: str, matches: Mapping[str, Match]) -> Campaign:
    """A game that two campaigns share goes with the one that has it as it now stands."""
    earlier, games = own.pop(place, None), dict[str, Played]()
    for their_key, played in other.games.items():
        match = matches.get(their_key, Match(their_key, "same"))
        rivals = [name for name, rival in own.items() if rival.has(match.key)]
        if match.adds_something and not played.elsewhere:
            own |= {name: own[name].without_game(match.key) for name in rivals}
        elif earlier and earlier.has(match.key):
            played = replace(played, elsewhere=False)
        elif rivals or match.how == "behind":
            played = replace(played, elsewhere=True)
        games[match.key] = played
    name = free_name(other.box.name, (rival.box for rival in own.values()))
    placed = replace(other, box=replace(other.box, id=place, name=name), games=games)
    own[place] = with_notes(placed, earlier, overriding=True) if earlier else placed
    return own[place]


def _leave_out_strays(own: Campaigns, theirs: Games, matches: Mapping[str, Match]) -> None:
    """A game that comes without its campaign must not change the deck of the one here."""
    for their_key, match in matches.items():
        for name in [name for name in own if match.adds_something and own[name].has(match.key)]:
            game = theirs.store.game(theirs.ids[their_key])
            its_changes = changes(game.box, theirs.store.last_entry(game).state)
            if own[name].games[match.key].carried != its_changes:
                own[name] = own[name].without_game(match.key)


def _free_id(other: Campaign, own: Campaigns) -> str:
    names = (f"campaign_{number}" for number in count(int(other.box.id.partition("_")[2])))
    return next(name for name in names if name not in own)
