"""How a fight is likely to go. Each package answers one question, and builds on those above it.

odds        Will she make it? Exact, for one creature left alone.
battle      How does one fight go? Positions and tactics.
sim         How do thousands go?
day         How far does the party get?
difficulty  How hard is it really?
rebalance   What would make it the fight that I meant?
study       What do the house rules do to the game?

The loose modules are what they share: `estimates` and how `figures` are written, `batches` of work and the `workers`
that play them, the books' `budgets`, and `writing` files.
"""
