import pytest
from tables import KIRA, OGRE, WREN, Sitting

from lastgasp.table.viewers import DISPLAY, DM
from lastgasp.web.screen import Screen


def read(room, *lines):
    """The DM's log, with the number of lines in place of each fold."""
    Sitting(*lines, table=room.table)
    passages = Screen(room, DM).passages
    return [it for rows, folded in passages for it in ([len(rows)] if folded else [row.line.text for row in rows])]


def test_the_log_reads_from_the_oldest_line_to_the_newest_across_steps_and_within_them(room):
    assert read(room, KIRA, OGRE, "hit Kira, Ogre 3", "hit Ogre 4")[2:] == [
        "Kira takes 3 and is at 27.",
        "Ogre takes 3 and is at 57.",
        "Ogre takes 4 and is at 53.",
    ]


def test_setting_up_folds_into_one_line_but_for_a_short_newest_step(room):
    folded, newest = read(room, "rules both", KIRA, WREN, "add 8 wolf")
    assert folded == 3
    assert newest.startswith("Added 8 × Wolf")
    assert read(room, "start wolves 3") == [12, "Round 1.", "Kira's turn."]


def test_a_cleared_sample_leaves_the_log_and_the_history_until_that_is_undone(room, client_for):
    def told():
        pages = [client_for(DM).get("/"), client_for(DM).get("/history"), client_for(DISPLAY).get("/")]
        return ["Wren dies" in page.text for page in pages]

    table = Sitting("add Ada hero hp=9; remove Ada; sample; roll 12; choose heal; hit Wren 99", table=room.table)
    table.do("force rules gritty; force end; remove everyone; add Bea hero hp=9")
    assert told() == [False, False, False]
    assert all(line in client_for(DM).get("/").text for line in ("Removed Ada.", "Added Bea"))
    table.do("undo; undo")
    assert told() == [True, True, True]


@pytest.mark.parametrize("own_play", ["add Ada hero hp=9", "force end; add ogre; force next"])
def test_what_the_dm_plays_on_from_the_sample_is_kept(room, client_for, own_play):
    Sitting("sample; roll 12; choose heal", own_play, "hit Mira 3; force remove everyone", table=room.table)
    log = client_for(DM).get("/").text
    assert "Mira takes 3" in log and "on its last legs" not in log
    assert "Mira takes 3" in client_for(DM).get("/history").text
