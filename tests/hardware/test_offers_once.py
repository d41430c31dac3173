"""How often a press tries a command on the engine. Offers are worked out once a revision."""

from contextlib import closing

import pytest

from companion.live import LiveGame
from companion.rules import engine
from companion.rules.commands import Draw
from tests.support.games import new_game
from tests.support.rig import Rig

FULL = {"tracking": "full", "player_deck": "dealt", "hands": "open"}


@pytest.fixture
def tried(monkeypatch):
    """The commands that `apply` has been given."""
    commands, carry_out = [], engine._carry_out

    def noting(draft, command):
        commands.append(command)
        carry_out(draft, command)

    monkeypatch.setattr(engine, "_carry_out", noting)
    return commands


@pytest.mark.parametrize("choices", [{}, FULL], ids=["default", "full"])
def test_a_draw_on_the_panel_tries_itself_and_the_next_draw_and_epidemic(tmp_path, tried, choices):
    with LiveGame(tmp_path) as live:
        rig = Rig(live, new_game(seed=1, **choices))
        while not rig.state.step_has_begun:
            rig.phone(Draw())
        tried.clear()
        assert (rig.press("draw").kind, len(tried)) == ("card", 3)
        rig.press("menu", "undo")
        tried.clear()
        assert rig.press("draw").kind == "turn"
        rig.menu("settings", "language")
        assert (rig.controller.words.language, tried) == ("it", [])


@pytest.mark.parametrize(("choices", "most"), [({}, 27), (FULL, 8)], ids=["default", "full"])
def test_phones_share_the_offers_through_a_going_on_and_in_any_language(
    client, tried, choices, most
):
    state = client.start(seed=1, **choices)
    while state["phase"] == "setup":
        state = client.play("draw")
    with closing(client.stream()) as listening:
        listening.next_state()
        client.panel.step()
        tried.clear()
        assert client.play("draw") == listening.next_state()
        client.panel.step()
        assert len(tried) <= most
    client.get("/api/corrections")
    tried.clear()
    assert client.ok("/api/go-on", {})["offered"]
    for path in ("/api/state", "/api/corrections"):
        assert client.get(path, {"Accept-Language": "it"}).json["offered"]
    client.panel.step()
    assert tried == []
