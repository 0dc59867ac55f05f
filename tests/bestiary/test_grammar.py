"""Every pattern of the parser is held to the example that stands beside it."""

import re

import pytest

from lastgasp.sheets.prose import brackets, dialect, multiattack
from lastgasp.sheets.prose.clauses import CLAUSES, aiming
from lastgasp.sheets.prose.grammar import Wording, rewritten
from lastgasp.sheets.prose.parser import clauses_of
from lastgasp.sheets.prose.traits import WORDINGS


def test_the_parser_picks_each_clause_out_of_its_example():
    def is_picked(wording):
        clauses, _ = clauses_of(wording.example)
        return any(wording.source in match.re.pattern for _, match in clauses)

    assert [wording.example for wording in CLAUSES if not is_picked(wording)] == []


def test_each_whole_wording_matches_all_of_its_example():
    wordings = [*WORDINGS, *aiming.CIRCUMSTANCES, *aiming.AREAS, *multiattack.part, *multiattack.REPLACEMENTS]
    assert [it.example for it in wordings if not (re.fullmatch(it.source, it.example) and it.cue in it.example)] == []


def test_each_term_of_a_bracket_is_found_in_its_example():
    assert [it.example for it in brackets.term if not re.search(it.source, it.example)] == []


def test_each_rewrite_changes_its_example():
    rewrites = [*dialect.REWRITES, *multiattack.REWRITES]
    assert [it.example for it in rewrites if rewritten(it.example, [it]) == it.example] == []


@pytest.mark.parametrize(
    ("source", "cue"),
    [(r"hits? the (?:\w+ )?target", "target"), (r"cat|dog", ""), (r"\(a\) [xyz]{1,9} (b(c|d))* gnolls*", " gnoll")],
)
def test_a_cue_is_text_that_a_pattern_cannot_match_without(source, cue):
    assert Wording("", source, None).cue == cue
