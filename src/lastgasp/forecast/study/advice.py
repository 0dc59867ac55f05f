"""What a DM can do with the findings. Each piece is chosen by them, as well as filled in from them."""

from lastgasp.forecast.difficulty import a_fight
from lastgasp.forecast.difficulty.danger import CEILINGS
from lastgasp.forecast.estimates import Estimate
from lastgasp.forecast.study.design import STEP
from lastgasp.forecast.study.findings import Figures, Findings
from lastgasp.forecast.study.names import BASE_NAMES, offer_name
from lastgasp.forecast.study.trials import HABITS, OFFERS
from lastgasp.forecast.study.verdicts import has_enough, side_of
from lastgasp.narration.words import count, listed, percent

Advice = tuple[str, str]  # what to do, and why

NO_EFFECT = "has no clear effect"
_FIGHTS = {"Difficulty": "{name} fights", "Level": "{word} parties"}


def advice(findings: Findings) -> list[Advice]:
    if not has_enough(findings):
        return []
    fights = findings.overall
    pieces = [
        _budget(fights),
        _way_out(findings.fights["Difficulty"]),
        _crowds(findings.fights["Foes"]),
        _temper(findings.fights["Temper"]),
        _exceptions(findings),
        _time(fights),
        _morale(fights),
        _heroes_only(fights),
        _day(findings.long_days),
        *(_measures(BASE_NAMES[preset], figures) for preset, figures in findings.hard_days.items()),
    ]
    return [piece for piece in pieces if piece]


def _xp(shift: Estimate) -> str:
    """The share of the book's XP that undoes a shift, to the nearest 5%."""
    return f"{5 * round(20 * STEP**-shift.mean)}%"


def _budget(fights: Figures) -> Advice:
    shifts = {
        "cost as much": fights["everyone"]["levels by toll"],
        "kill as often": fights["everyone"]["levels by death"],
    }
    shares = [f"about {_xp(shift)} of the XP to {aim}" for aim, shift in shifts.items() if side_of(shift)]
    if not shares:
        return "Keep the book's budgets.", "Desperation for everyone clearly changes neither cost nor deaths."
    return (
        "Change the book's budgets.",
        f"With Desperation for everyone, a fight needs {listed(shares)} as under standard rules.",
    )


def _exceptions(findings: Findings) -> Advice | None:
    usual = findings.overall["everyone"]["more death"].mean
    slices = {
        _FIGHTS[facet].format(name=name, word=name.lower()): figures["everyone"]["more death"]
        for facet, groups in findings.fights.items()
        for name, figures in groups.items()
        if facet in _FIGHTS
    }
    said = [
        f"Desperation adds clearly {word} deaths than its average for {listed(names)}."
        for word, side in (("more", 1), ("fewer", -1))
        if (names := [name for name, added in slices.items() if side_of(added, usual) == side])
    ]
    return ("Do not use one rule of thumb everywhere.", " ".join(said)) if said else None


def _way_out(by_book: dict[str, Figures]) -> Advice | None:
    name, figures = list(by_book.items())[-1]
    own = figures["everyone"]
    if side_of(own["defeat"], CEILINGS["Low"]["defeat"]) <= 0:
        return None
    retreats = f": it retreats from {percent(own['escape'].mean)}, and falls in {percent(own['wipe'].mean)}"
    return (
        f"Leave a way out of {a_fight(name)}.",
        f"Under Desperation the party loses {percent(own['defeat'].mean)} of them"
        f"{retreats if own['escape'].mean else ''}.",
    )


def _crowds(shapes: dict[str, Figures]) -> Advice | None:
    if not {"Crowd", "Lone foe"} <= shapes.keys():
        return None
    crowd, lone = (shapes[name]["everyone"]["death"] for name in ("Crowd", "Lone foe"))
    if crowd.low <= lone.high and lone.low <= crowd.high:
        return None
    return (
        f"Spend less XP on {'a crowd' if crowd.mean > lone.mean else 'a lone foe'}.",
        f"On the same budget, someone dies under Desperation in {percent(crowd.mean)} of fights against a crowd, "
        f"and in {percent(lone.mean)} against a lone foe.",
    )


def _time(fights: Figures) -> Advice | None:
    before, after = (round(fights[variant]["rounds"].mean) for variant in ("standard", "everyone"))
    if side_of(fights["everyone"]["times as long"], 1) <= 0 or after == before:
        return None
    return "Allow more time.", f"A fight of {count(before, 'round')} becomes one of about {after}."


def _morale(fights: Figures) -> Advice | None:
    fleeing, staying = fights["foes flee"], fights["everyone"]
    if fleeing["times as long"].high >= staying["times as long"].low:
        return None
    deaths = {1: "deaths stay above", 0: "deaths are not clearly different from", -1: "deaths fall below"}
    return (
        "Let beaten foes run.",
        f"It takes {percent(1 - fleeing['rounds'].mean / staying['rounds'].mean)} off the rounds, and "
        f"{deaths[side_of(fleeing['more death'])]} those of standard fights to the last.",
    )


def _heroes_only(fights: Figures) -> Advice | None:
    own, usual = fights["heroes only"], fights["standard"]
    if side_of(own["more defeat"]) >= 0:
        return None
    deaths, before = percent(own["death"].mean), percent(usual["death"].mean)
    return (
        "If monsters die at 0 HP, expect the party to win more.",
        f"It loses {percent(own['defeat'].mean)} of fights in place of {percent(usual['defeat'].mean)}, "
        f"and someone dies in {deaths} {'either way' if deaths == before else f'in place of {before}'}.",
    )


def _temper(tempers: dict[str, Figures]) -> Advice | None:
    deaths = {name.lower(): figures["everyone"]["death"] for name, figures in tempers.items()}
    ranked = sorted(deaths, key=lambda name: deaths[name].mean)
    mildest, worst = ranked[0], ranked[-1]
    if deaths[worst].low <= deaths[mildest].high:
        return None
    return (
        "Choose your foes' temper with care.",
        f"Under Desperation someone dies in {percent(deaths[worst].mean)} of fights against {worst} foes, "
        f"and in {percent(deaths[mildest].mean)} against {mildest} ones.",
    )


def _day(long_days: Figures) -> Advice | None:
    if side_of(long_days["change"]["anything"]) >= 0:
        return None
    own = long_days["desperation"]
    names = {"hit_dice": "Hit Dice", "slots": "spell slots", "hp": "healing", "lives": "lives"}
    first = min(names, key=lambda what: own[what].mean)
    return (
        "Plan a shorter day.",
        f"Something runs out after {percent(1 - own['anything'].mean / long_days['standard']['anything'].mean)} "
        f"fewer fights, and on average the first to go is {names[first]}.",
    )


def worth(figures: dict[str, Estimate]) -> str:
    """Of a Measure or a habit."""
    finish, death = side_of(figures["more finish"]), side_of(figures["more death"])
    effects = [
        {1: "wins more", 0: "", -1: "wins less"}[finish],
        {1: "costs lives", 0: "", -1: "saves lives"}[death],
    ]
    return listed([effect for effect in effects if effect]) or NO_EFFECT


def _measures(base: str, figures: Figures) -> Advice:
    nothing, careful, reckless = (worth(figures[habit]) for habit in HABITS)
    if {nothing, careful, reckless} == {NO_EFFECT}:
        advice = f"Allow Measures {base}, if you like them."
        why = "With all of them on sale, neither wins nor deaths clearly change, however they are bought."
    else:
        advice = f"Tell players what Measures do {base}."
        why = (
            f"With nothing bought, the house rule {nothing}; "
            f"with careful buying it {careful}; with reckless buying it {reckless}."
        )
    by_worth: dict[str, list[str]] = {}
    for offer in OFFERS:
        by_worth.setdefault(worth(figures[offer]), []).append(offer_name(offer))
    by_worth.pop(NO_EFFECT, None)
    singly = [f"On sale alone, {listed(names, 'or')} {effect}." for effect, names in by_worth.items()]
    return advice, " ".join([why, *singly])
