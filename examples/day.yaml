# A hard day for four level 5 heroes. A step is a fight's foes, an encounter file, or a rest.
name: The road to the bridge
party: [fighter 5, cleric 5, rogue 5, wizard 5]
steps:
  - 6 wolf, 2 dire wolf
  - name: The owlbears' den
    foes: [2 owlbear]
  - short rest
  - name: The toll gate
    foes: [bandit captain, 2 berserker, 4 bandit minions]
    tactics: {morale: flee}
  - short rest
  - troll-bridge.yaml
