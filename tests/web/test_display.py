"""What the display shows, and when. `browser/test_display.py` sees that it fits."""

import re

import pytest
from tables import KIRA, OGRE, WREN, Sitting

from lastgasp.table.viewers import DISPLAY
from lastgasp.web.display import Display


@pytest.fixture
def play(room, monkeypatch):
    """Runs more of a fight that is on Kira's turn, and gives the display."""
    monkeypatch.setattr(room.odds, "of", lambda *creature, **how: None)
    table = Sitting("auto off", KIRA, WREN, OGRE, table=room.table)
    return lambda *script: (table.do(*script), Display(room, DISPLAY))[1]


def told(display):
    return display.verdict and (display.verdict.headline, display.verdict.face)


@pytest.mark.parametrize(
    ("script", "why", "card"),
    [
        ("hit Kira 35; next", "desperation save", ["Failures add up"]),
        ("hit Kira 35; hit Kira 2", "Con save against damage", ["Failures add up"]),
        ("hit Kira 35; hit Kira 2 subdue", "Con save against being knocked out", ["Desperation"]),
        ("rules standard; hit Kira 35; next", "death save", ["Dying"]),
    ],
)
def test_the_room_stops_for_a_heros_last_saves_with_the_rules_that_bear_on_them(play, script, why, card):
    asked = play(script).suspense
    assert (asked.hero.name, asked.prompt.question.why) == ("Kira", why)
    assert [heading for heading, _ in asked.card] == card


@pytest.mark.parametrize(
    "script",
    [
        "next; hit Kira 5 save=dex dc=12",
        "next; hit Ogre 65; hit Ogre 1",
        "add Spy hero hp=9 con=+0 hidden; hit Spy 10; hit Spy 1",
    ],
)
def test_it_does_not_stop_for_any_other_roll(play, script):
    assert play(script).suspense is None
    assert play("roll total 3").verdict is None


def test_the_tiers_that_are_in_force_are_marked(play):
    assert play("hit Kira 35; next; roll 1; hit Kira 1").suspense.rows_in_force("Failures add up") == 2


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("hit Kira 40; next; roll 9", ("Kira fails the save", 9)),
        ("hit Kira 40; next; roll 10", ("Kira makes the save", 10)),
        ("hit Kira 40; hit Kira 1; roll fail", ("Kira fails the save", 0)),
        ("hit Kira 31; next; roll 12", ("Kira is back from the brink", 12)),
        ("rules both; hit Kira 31; next; roll 12", ("Kira makes the save", 12)),
        ("rules both; hit Kira 31; next; roll 12; choose heal", ("Kira is back from the brink", 12)),
        ("hit Kira 40; next; roll 20; choose spend; roll 9", ("Kira is back from the brink", 20)),
        ("hit Kira 40; set Kira failures=2; next; roll 2", ("Kira collapses", 2)),
        ("rules standard; hit Kira 30; hit Kira 1; next; roll 1", ("Kira dies", 1)),
        (
            "rules measures; hit Kira 30; hit Kira 1; next; roll 1; measure Kira reroll last; roll 15",
            ("Kira makes the save", 15),
        ),
        ("next; hit Kira 60", ("Kira dies", 0)),
        ("next; hit Kira 60; undo", None),
        ("next; hit Kira 60; revive Kira 1", None),
        ("hit Kira 40; next; roll 9; next", None),
        ("next; hit Kira 60; hit Ogre 1; hit Ogre 1; hit Ogre 1", None),
    ],
)
def test_the_verdict_is_shown_while_it_is_news(play, script, verdict):
    assert told(play(script)) == verdict


def test_one_heros_verdict_and_the_next_ones_save_are_both_there(play):
    display = play("hit Kira 35; hit Wren 25; hit party 1; roll 2")
    assert (told(display), display.suspense.hero.name) == (("Kira fails the save", 2), "Wren")


def test_odds_that_are_off_for_players_are_off_on_the_display(play, room, client_for):
    play("hit Kira 35; next")
    assert client_for(DISPLAY).get("/").text.count('class="odds"') > 2
    room.table.campaign.keep("setting", "player-odds", False)
    page = client_for(DISPLAY).get("/").text
    assert 'class="stakes"' in page and "to die" not in page


def test_who_is_next_gives_no_one_away(play):
    assert play("add Lurker hp=9 hidden init=18; next").up_next.name == "Wren"
    assert play("finish Ogre; next; next").up_next.name == "Kira"


def test_between_fights_it_has_the_rules_card_and_the_last_fights_recap(play, client_for):
    def slides():
        return re.findall(r'id="([\w-]+)" class="scene slide', client_for(DISPLAY).get("/").text)

    assert slides() == ["card-1", "card-2", "card-3"]
    play("next; finish Ogre")
    assert slides() == []
    play("end")
    assert slides() == ["recap", "card-1", "card-2", "card-3"]
