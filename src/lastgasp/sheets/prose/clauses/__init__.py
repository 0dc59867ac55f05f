"""The clauses that an entry's sentences are made of. Each is a wording, and what it adds to a reading.

The parser takes the longest that matches, or of two as long, the one that is listed first here.
"""

from lastgasp.sheets.prose.clauses import (
    asides,
    conditions,
    deeds,
    endings,
    hindrances,
    holds,
    results,
    rolls,
    swallowing,
    triggers,
)

CLAUSES = [
    wording
    for module in (rolls, triggers, results, deeds, conditions, holds, swallowing, endings, hindrances, asides)
    for wording in module.clause
]
