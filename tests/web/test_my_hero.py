import pytest
from tables import Sitting

from lastgasp.table.viewers import DM

KIRA = {"name": "Kira / the Bold", "max_hp": "30", "con": "+2", "hit_dice": "4d10"}
PARTY = "name,hp,ac,con,hit dice\nKira,30,16,14,4d10\nWren,20,12,10,3d6\n"


@pytest.fixture
def owner(client_for):
    return client_for(DM)


def test_a_hero_gets_a_campaign_of_their_own_and_the_dms_is_left_alone(room, owner):
    Sitting("add ogre", table=room.table)
    first = room.campaign_id
    for _ in range(2):
        owner.post("/hero/numbers", json=KIRA).raise_for_status()
    assert room.path.stem == "My hero Kira the Bold 2"
    assert "Start my turn" in owner.get("/").text
    assert "Kira the Bold 2" in owner.get("/hero").text
    owner.post("/campaigns/open", json={"id": first})
    assert Sitting(table=room.table).names == ["Ogre"]
    assert "Start my turn" not in owner.get("/").text


def test_an_evening_of_one_hero(room, owner):
    owner.post("/hero/numbers", json=KIRA | {"name": "Kira"})
    assert '<button data-run="undo" data-repeats disabled>' in owner.get("/").text
    table = Sitting("rules preset=both; hit Kira 42", table=room.table)
    # A success can be given away every round.
    for _ in range(2):
        table.do("my turn; roll 12; choose inspire")
    table.do("my turn; roll 12; choose heal; inspire Kira; inspire friend by=Kira; my turn end; set Kira hp=-12")
    table.has("Kira", inspired=False)
    assert "own turn" in table.refuses("measure Kira dash")
    table.do("my turn; roll 3")
    chat = "[Kira: -12/30 HP, desperate, 1 failure. No bonus action, half speed, disadvantage on checks]"
    assert chat in owner.get("/").text
    assert "The fight is over" not in owner.get("/").text
    table.do("regroup Kira; roll 10; end; rest long")
    table.has("Kira", hp=30, hit_dice_left=4)


def test_the_stand_in_for_everyone_else_has_no_sheet(room, owner):
    owner.post("/hero/numbers", json=KIRA | {"name": "Kira"})
    assert Sitting(table=room.table).names == ["Kira", "A friend"]
    for path in ("/sheets", "/sheets.yaml", "/prepare"):
        page = owner.get(path).text
        assert "Kira" in page and "A friend" not in page


def test_a_hero_is_picked_from_a_file_by_name(room, owner):
    assert "has Kira, Wren. Type which" in owner.post("/hero/sheet", content=PARTY).json()["error"]
    owner.post("/hero/sheet", params={"name": "wren"}, content=PARTY).raise_for_status()
    Sitting(table=room.table).has("Wren", max_hp=20, hit_dice_left=3, hero=True)


@pytest.mark.parametrize("wrong", [{"max_hp": "lots"}, {"con": "2"}, {"hit_dice": "five"}, {"hit_dice": " "}])
def test_wrong_numbers_leave_no_campaign_behind(room, owner, wrong):
    assert owner.post("/hero/numbers", json=KIRA | wrong).status_code == 409
    assert [path.stem for path in room.path.parent.glob("*.lastgasp")] == ["Test"]


def test_the_tables_rules_file_is_loaded_and_played(room, owner):
    owner.post("/hero/numbers", json=KIRA | {"name": "Kira"})
    owner.post(
        "/hero/rules", params={"name": "Ours"}, content="preset: both\nswitches: {save-dc: 12}"
    ).raise_for_status()
    assert Sitting("hit Kira 31; my turn", table=room.table).owed[0]["dc"] == 12
