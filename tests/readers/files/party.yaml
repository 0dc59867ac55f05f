party:
  - {name: Ash, hp: 4/30, ac: 16, con: +2, consave: 5, dice: 3d10+2d6, resist: "fire, cold"}
  - name: Wren
    class: cleric 5
    hp: 41
    con: 18
foes:
  - {name: Gate Ogre, monster: ogre, ac: 14}
  - name: Brute
    hp: 59
    attacks:
      - {name: Club, count: 2, bonus: 6, damage: 2d8+4, type: bludgeoning}
      - {name: Rock, bonus: 4, damage: 1d6 bludgeoning, range: 30/90}
