from lastgasp.sheets.readers import read_text

PIKE = """Pike
Small beast, unaligned
Armor Class 12
Hit Points 7 (2d6)
Speed 0 ft., swim 40 ft.
STR DEX CON INT WIS CHA
10 (+0) 14 (+2) 10 (+0) 1 (-5) 10 (+0) 3 (-4)
"""


def test_a_pasted_swimmer_keeps_both_of_its_speeds():
    block = read_text(PIKE)[0].block()
    assert (block.speed, block.swim) == (0, 40)
