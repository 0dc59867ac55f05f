"""The wordings that are understood. Each takes its part out of a sentence, in the order of these modules."""

from itertools import groupby

from lastgasp.sheets.readers.powers.clauses import (
    aiming,
    asides,
    conditions,
    damage,
    durations,
    growing,
    modifiers,
    paying,
    rolls,
    triggers,
)

_RESULTS = [*rolls.clause, *damage.clause, *modifiers.clause, *conditions.clause, *durations.clause]
_AS_ADDED = [*growing.clause, *asides.first, *triggers.clause, *paying.clause, *_RESULTS, *aiming.clause]
# Decorators apply from the bottom up, and the wordings of one meaning are meant from the top down.
CLAUSES = [
    wording
    for _, stack in groupby([*_AS_ADDED, *asides.last], key=lambda wording: wording.meaning)
    for wording in reversed(list(stack))
]
