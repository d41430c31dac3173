"""A box as the page reads it, with what a game's expansions add."""

from collections import Counter
from functools import partial

from msgspec.structs import asdict

from companion.boxes.spellings import other_names
from companion.rules import Box, State
from companion.rules.content import EXPANSIONS, kinds, shielding_roles
from companion.rules.content.kinds import ChallengeDef, EventDef, ExpansionDef
from companion.rules.corrections.newcomers import colours_for_a_city
from companion.rules.flow.choices import strain_colours
from companion.rules.flow.hands import is_epidemic
from companion.rules.offers.correcting import switchable
from companion.rules.setup import calendar, expansions
from companion.text.choices import date_name, difficulty_name
from companion.text.names import box_name, city_name, colour_name, role_name
from companion.text.own_words import own_words
from web.services import services, words
from web.views.schemas import (
    BoxChoices,
    BoxView,
    ChallengeView,
    CityView,
    DateChoice,
    DrawnView,
    EventView,
    ExpansionView,
    RoleChoice,
)


def box_choices(box: Box) -> BoxChoices:
    name = box_name(words(), box)
    epidemics = box.all_epidemics if box.up_to_city_cards else box.epidemics
    return BoxChoices(box.id, name, box.edition, sorted(box.hands), epidemics, box.levels)


def box_view(box: Box, game: State | None = None) -> BoxView:
    language, name = words(), partial(city_name, words(), box)
    roles = filter(None, map(box.role, box.roles))
    table = game and game.table
    fifth = table.fifth if table else None
    drawn = (*table.strain_epidemics, *table.shuffled_in, *table.one_a_pile) if table else ()
    effects = switchable(game) if game and game.table.expansions else ()
    return BoxView(
        **asdict(box_choices(box)),
        all_players=sorted(box.all_hands),
        all_epidemics=box.all_epidemics,
        difficulties=[difficulty_name(language, box, it) for it in box.all_epidemics],
        shields=[role for role in shielding_roles() if role in box.roles],
        shipped=services().live.shelf.is_shipped(box.id),
        outbreak_limit=box.outbreak_limit,
        marker_name=own_words(language, box, "outbreak"),
        campaign=box.campaign,
        has_cures=box.has_cures,
        dates=[
            DateChoice(*it, date_name(language, *it)) for it in calendar.CHOICES if box.is_legacy
        ],
        due=None if game else services().live.boxes.due(box),
        newcomers=game.newcomers if game else (),
        city_colours={it: colour_name(language, it) for it in colours_for_a_city(box)},
        copies=dict(Counter(box.infection_cards)),
        other_cards={card: name(card) for card in box.other_cards},
        roles={role: role_name(language, role) for role in box.roles},
        powers={role.id: list(map(language.render, role.summary)) for role in roles},
        events={
            it.id: EventView(language.render(it.name), language.render(it.summary))
            for it in box.playable_events
        },
        drawn_cards={it.id: _drawn(it) for it in drawn},
        effects={it.id: language.render(it.name) for it in effects},
        strain_colours=strain_colours(game) if game and game.table.has_strain else [],
        takes_bottom=[fifth.card.id] if fifth and fifth.card.bottom_cubes else [],
        expansions=list(map(_expansion, EXPANSIONS.values())),
        colours={colour: colour_name(language, colour) for colour in box.colours},
        cubes=box.cubes,
        cities={
            card: CityView(
                name(card),
                list(dict.fromkeys((*it.names.values(), *it.aliases, *other_names(card)))),
                it.colour,
                it.links,
                it.latitude,
                it.longitude,
            )
            for card, it in box.cities.items()
        },
    )


def _drawn(it: EventDef) -> DrawnView:
    ability = it.does
    bottom = (
        len(ability.cubes)
        if isinstance(ability, kinds.InfectBottom)
        else isinstance(ability, kinds.HoldBottom)
    )
    name, summary = map(words().render, (it.name, it.summary))
    return DrawnView(name, summary, is_epidemic(it.id), int(bottom))


def _expansion(it: ExpansionDef) -> ExpansionView:
    render = words().render
    roles = {
        role.id: RoleChoice(render(role.name), role.refereed, role.needs_challenge)
        for role in it.roles
    }
    challenges = list(map(_challenge, it.challenges))
    return ExpansionView(it.id, render(it.name), it.levels, len(it.events), roles, challenges)


def _challenge(it: ChallengeDef) -> ChallengeView:
    name, *rules = map(words().render, (it.name, *it.summary))
    return ChallengeView(it.id, name, rules, it.levels, expansions.clashing(it))
