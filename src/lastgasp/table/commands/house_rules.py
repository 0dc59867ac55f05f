"""The rules in play: a preset, its switches, and a table's own tiers and Measures."""

from typing import Any

from lastgasp.narration.variants import differences, in_brief
from lastgasp.narration.words import listed
from lastgasp.rules import Rules, presets
from lastgasp.rules.homebrew import MOST_FAILURES, measure_name
from lastgasp.rules.mechanics.healing import change_rules
from lastgasp.rules.vocabulary import key_for
from lastgasp.table.command import command
from lastgasp.table.names import BadCommand, one_of, unknown
from lastgasp.table.play import Play
from lastgasp.table.upheaval import why_not_change
from lastgasp.table.variants import kept_variants, stored_variants
from lastgasp.table.words import Words


@command(
    "rules PRESET [SWITCH=VALUE ...] | tier N KEY=VALUE ... | sell LABEL cost=N KEY=VALUE ... | load VARIANT",
    "rules both edition=2014 save-dc=12 cost.slot=off",
)
def rules(play: Play, words: Words) -> None:
    """Choose or change the rules. A preset starts afresh; without one, only what is named changes."""
    now, afresh = play.scene.rules, False
    if not words and not words.options:
        raise words.lacks(f"a preset: {', '.join(presets.PRESETS)}")
    if words.skip("tier", "tiers"):
        chosen = _with_tier(now, words)
    elif words.skip("sell"):
        chosen = _with_measure(now, words)
    elif words.skip("load"):
        chosen = _with_switches(_loaded(play, words), words)
    else:
        afresh = bool(words)
        chosen = _with_switches(presets.ruleset(words.choice(presets.PRESETS, "preset")) if afresh else now, words)
    words.done()
    play.scene.refuse(why_not_change(play.state, chosen))
    play.clear_the_queue()
    play.say(f"The rules are now: {in_brief(chosen)}.", tone="setup", public=True)
    kept = differences(chosen)
    if afresh and (dropped := [words for what, words in differences(now).items() if what not in kept]):
        play.say(f"A preset starts afresh, so this ends {listed(dropped)}. Name them again to keep them.", tone="dm")
    change_rules(chosen, play.scene)
    if afresh:
        play.state.own_rules = ""  # a preset that the DM has chosen outlasts the sample


def _loaded(play: Play, words: Words) -> Rules:
    if not words:
        raise words.lacks("the name of a variant")
    name = words.text()
    stored = play.recorder.look_up(lambda: stored_variants(play.campaign).get(name.casefold()))
    if stored is None:
        raise unknown(name, [it.name for it in kept_variants(play.campaign)], "variant in this campaign called")
    return presets.rules_from(stored)


def _with_switches(rules: Rules, words: Words) -> Rules:
    if (preset := words.option("preset")) is not None:
        rules = presets.on_preset(rules, one_of(preset, presets.PRESETS, "preset"))
    if "name" in words.options:
        rules = presets.named(rules, ", ".join(words.options.pop("name")))
    known = presets.switches_for(rules)
    typed = {one_of(key.replace("_", "-"), known, "switch"): words.option(key) for key in list(words.options)}
    return presets.switched(rules, typed)


def _rewritten(entry: dict[str, Any], words: Words) -> dict[str, Any]:
    """Only what is named changes, and KEY="" takes that away."""
    named = {key_for(key): ", ".join(words.options.pop(key)).strip() for key in list(words.options)}
    return {key: value for key, value in (entry | named).items() if value != ""}


def _with_tier(rules: Rules, words: Words) -> Rules:
    """`tier 2` changes that one or makes it, `tier new` only ever adds one, and `tier reset` has the author's."""
    if not presets.has_tiers(rules):
        raise BadCommand(f"Tiers belong to Desperation, which '{rules.preset}' does not use. Change the preset first.")
    if words.skip("reset"):
        return presets.with_tiers(rules, presets.tier_rows(presets.ruleset()))
    rows = {row["failures"]: row for row in presets.tier_rows(rules)}
    states = {state: True for state in ("unconscious", "bleeding") if words.flag(state)}
    if words.skip("new"):
        return presets.with_tiers(rules, [*rows.values(), _rewritten(states, words)])
    failures = words.number("The tier's count of failures", 1, MOST_FAILURES)
    if not words.skip("remove"):
        rows[failures] = _rewritten(rows.get(failures, {"failures": failures}) | states, words)
    elif rows.pop(failures, None) is None:
        raise BadCommand(f"There is no tier {failures} to remove.")
    return presets.with_tiers(rules, list(rows.values()))


def _with_measure(rules: Rules, words: Words) -> Rules:
    if not rules.measures:
        raise BadCommand(f"No Measure is on sale under '{rules.preset}'. Play under 'measures' or 'both' first.")
    removes = len(words.rest) > 1 and words.flag("remove")
    is_new = len(words.rest) > 1 and words.rest[1].quoted and words.skip("new")
    if not words:
        raise words.lacks("a name for the Measure")
    name, own = measure_name(words.text()), presets.own_measures(rules)
    if is_new and name in own:
        raise BadCommand(f"There is already a Measure called {name}. Change that one, or give this another name.")
    if not removes:
        return presets.with_own_measures(rules, own | {name: _rewritten(own.get(name, {}), words)})
    if own.pop(name, None) is None:
        raise BadCommand(f"This table has added no Measure called {name}. To ban one of the six: rules cost.NAME=off")
    return presets.with_own_measures(rules, own)
