"""The expansions on the phone page. OBEDIENT_SEED and OBEDIENT_TURNS choose its whole games."""

import os
from contextlib import closing

from playwright.sync_api import expect

from tests.support.expanded.players import Players, new_game
from tests.support.obedient.at_a_phone import AtAPhone
from tests.support.phone import SETTLED, Phone
from tests.support.repeats import some_of

SEED, TURNS = int(os.environ.get("OBEDIENT_SEED", "1")), int(os.environ.get("OBEDIENT_TURNS", "7"))
BOTH = ["virulent-strain", "mutation"]


def tick(phone, *labels):
    for label in labels:
        phone.wait(SETTLED)
        phone.sheet.get_by_role("checkbox", name=label, exact=True).check()


def test_the_form_offers_only_what_goes_together(client, visit):
    phone = Phone(visit, client)
    phone.page.get_by_role("button", name="New game").click()
    phone.more_choices()
    expect(phone.sheet.get_by_role("checkbox", name="Mutation")).to_have_count(0)
    tick(phone, "On the Brink", "Virulent Strain", "Mutation", "State of Emergency", "Superbug")
    expect(phone.sheet.get_by_role("checkbox", name="Mutation")).not_to_be_checked()
    expect(phone.sheet.locator("summary", has_text="The referee")).to_be_hidden()
    phone.sheet.get_by_role("group", name="Players").get_by_role("radio", name="5").check()
    phone.sheet.get_by_role("radio", name="Legendary").check()
    phone.sheet.get_by_label("Role of Player 5").select_option("Troubleshooter")
    phone.sheet.get_by_label("Event cards").select_option("6")
    state = phone.play("Start")
    settings = state["settings"]
    assert (settings["challenges"], settings["tracking"]) == (
        ["virulent-strain", "superbug"],
        "decks",
    )
    assert (settings["events"], settings["epidemics"]) == (6, 7)
    assert state["players"][4]["role"] == "troubleshooter"
    expect(phone.stage).to_contain_text("Mix 6 unseen events")


def test_a_game_under_way_takes_its_strain_and_effects(client, visit):
    client.start(challenges=BOTH, infection_deck="real")
    phone = Phone(visit, client)
    phone.open("menu", "New game")
    phone.more_choices()
    tick(phone, "Enter a game under way")
    phone.choose("Next: the board")
    phone.sheet.get_by_role("spinbutton", name="Player cards left").fill("40")
    phone.sheet.get_by_role("spinbutton", name="Epidemics").fill("1")
    phone.sheet.get_by_label("The strain").select_option("red")
    phone.wait(SETTLED)
    phone.sheet.get_by_text("Effects in force").click()
    phone.sheet.get_by_role("checkbox", name="Slippery Slope").first.check()
    # Its discards were left out.
    phone.choose("Start from here")
    state = phone.play("Accept anyway")
    assert (state["strain"], state["in_force"]) == ("red", ["slippery-slope"])
    phone.wait()
    phone.stage.get_by_role("button", name="Strain outbreaks count 2").click()
    expect(phone.sheet).to_contain_text("Each outbreak of the strain moves the marker 2.")


def test_the_troubleshooter_is_offered_her_look_once(client, visit):
    position = {"infection": {"groups": [["lima"], ["paris"]]}}
    client.start(
        expansions=["on-the-brink"], players=[{"role": "troubleshooter"}, {}], position=position
    )
    phone = Phone(visit, client)
    phone.tap("[data-key=look-ahead]")
    expect(phone.stage).to_contain_text("1. Lima2. Paris")
    phone.tap(".control-draw")
    expect(phone.page.locator("[data-key=look-ahead]")).to_have_count(0)


def test_remote_treatment_asks_for_one_cube_after_the_other(client, visit):
    seats = [{"hand": ["remote-treatment"]}, {}]
    cubes = {"lima": {"yellow": 2}, "tokyo": {"red": 1}, "paris": {"purple": 1}}
    client.start(
        tracking="full", hands="open", challenges=BOTH, position={"players": seats, "cubes": cubes}
    )
    phone = Phone(visit, client)
    phone.open("event")
    phone.play("Remote Treatment")
    phone.wait()
    phone.play("Paris: purple")
    phone.wait()
    assert phone.play("Lima: yellow")["cubes"] == {"lima": {"yellow": 1}, "tokyo": {"red": 1}}


def test_purples_cure_must_keep_a_city_that_has_it(client, visit):
    seats = [{"hand": ["lima", "paris", "tokyo", "cairo", "essen", "delhi"]}, {}]
    position = {"players": seats, "cubes": {"delhi": {"purple": 1}}}
    client.start(tracking="full", hands="open", challenges=BOTH, position=position)
    phone = Phone(visit, client)
    phone.open("act", "Cure purple", "Delhi", "Essen")
    expect(phone.sheet.get_by_role("button", name="Spend them")).to_be_disabled()
    phone.choose("Delhi", "Lima")
    state = phone.play("Spend them")
    assert (state["cures"]["purple"], state["players"][0]["hand"]) == ("cured", ["lima"])


def test_four_cures_and_no_purple_win(client, visit):
    cures = dict.fromkeys(("blue", "yellow", "black", "red"), "cured")
    client.start(
        challenges=["mutation"], position={"cures": cures, "cubes": {"lima": {"purple": 1}}}
    )
    phone = Phone(visit, client)
    expect(phone.stage).to_contain_text("No purple left wins")
    phone.open("cure")
    assert phone.play("No purple is left")["outcome"] == "won"


def test_the_reference_has_this_games_rules_and_the_risk_its_reason(client, visit):
    client.start(challenges=BOTH, assistance="all", position={})
    phone = Phone(visit, client)
    phone.open("menu", "Rules")
    for words in ("Containment Specialist", "Remote Treatment", "Hidden Pocket", "fifth disease"):
        expect(phone.sheet).to_contain_text(words)
    expect(phone.sheet).not_to_contain_text("Superbug")
    phone.page.keyboard.press("Escape")
    phone.page.evaluate("location.assign('#decks/risk')")
    phone.until(phone.page.locator(".decks").get_by_text("while purple is in play").count)


@some_of(
    ("tracking", "deck", "pace", "challenges", "wanted"),
    [
        ("cubes", "real", "card", BOTH, ["mutation"]),
        ("full", "dealt", "card", BOTH, ["mutation"]),
        (
            "decks",
            "dealt",
            "step",
            ["virulent-strain", "superbug", "emergency-events"],
            ["superbug", "if-any"],
        ),
    ],
    keep=[0],
)
def test_a_table_that_follows_only_the_page_keeps_the_books_board(
    browser, tmp_path, tracking, deck, pace, challenges, wanted
):
    game = new_game(SEED, tracking, deck, challenges, 2, 7)
    with closing(AtAPhone(browser, tmp_path, game, pace=pace)) as phone:
        try:
            seen = Players(phone, SEED).play(TURNS)
        except Exception as error:
            error.add_note(f"At {phone.blocks()}")
            raise
    print(dict(seen))
    assert [it for it in wanted if not seen[it]] == []


def test_patient_zeros_card_is_kept_aside_and_not_put_away(client, visit):
    position = {"in_force": ["patient-zero"], "infection": {"removed": ["osaka"]}}
    client.start(challenges=["emergency-events"], position=position)
    phone = Phone(visit, client)
    phone.open("menu", "Continue with real cards")
    expect(phone.sheet).to_contain_text("Keep this aside for Patient Zero")
    expect(phone.sheet).not_to_contain_text("out of the game")
