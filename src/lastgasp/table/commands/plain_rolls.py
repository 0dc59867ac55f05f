"""Rolls that no rule has called for: a save, a check, or any dice."""

from collections.abc import Mapping
from itertools import takewhile

from lastgasp.narration.words import signed
from lastgasp.rules.mechanics.plain_rolls import PlainCheck, PlainSave
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.refusals import IsDead
from lastgasp.rules.state.scene import Due
from lastgasp.rules.state.skills import ABILITY_NAMES, CHECKS
from lastgasp.rules.state.terms import ABILITIES
from lastgasp.table.command import command
from lastgasp.table.names import BadCommand, Choice, one_of
from lastgasp.table.play import Play
from lastgasp.table.words import Words

HIGHEST_DC = 60
MOST_FACES_TOLD = 20

_ABILITIES = {ABILITY_NAMES[it]: it for it in ABILITIES}
_CHECKS: dict[str, str] = {ABILITY_NAMES.get(it, it): it for it in CHECKS}


@command("save NAMES ABILITY [dc=N] [adv|dis] [magic] [auto]", "save party dex dc=15", players=True)
def save(play: Play, words: Words) -> None:
    """Each owes a saving throw, with all that bears on it. With "auto" the computer rolls at once."""
    rollers = _rollers(play, words, _ABILITIES)
    magical, auto, edge = words.flag("magic", "magical", "spell"), words.flag("auto"), words.edge()
    _ask(play, rollers, PlainSave(_named(words, _ABILITIES, "ability"), _dc(words), edge, magical), auto)


@command("check NAMES SKILL|ABILITY [dc=N] [adv|dis] [auto]", "check Kira stealth", players=True)
def check(play: Play, words: Words) -> None:
    """Each owes an ability check. Without a DC, as for a save, the log gives only the total."""
    rollers = _rollers(play, words, _CHECKS)
    auto, edge = words.flag("auto"), words.edge()
    _ask(play, rollers, PlainCheck(_named(words, _CHECKS, "skill or ability"), _dc(words), edge), auto)


@command("dice DICE", "dice 2d6+3", players=True)
def dice(play: Play, words: Words) -> None:
    """The computer rolls any dice. Everyone sees a player's, and only the DM sees the DM's."""
    rolled = words.amount()
    if not rolled.sides:
        raise BadCommand(f"There is nothing to roll in {rolled}. Write dice like d20 or 2d6+3.")
    faces = play.recorder.own_faces(rolled)
    terms = [face if sides > 0 else -face for sides, face in zip(rolled.sides, faces, strict=True)]
    first, *more = terms + [rolled.bonus] * bool(rolled.bonus)
    working = f"{first} {' '.join(map(signed, more))} = " if more and len(faces) <= MOST_FACES_TOLD else ""
    roller = play.scene.creatures[play.seat] if play.seat else None
    play.say(f"{roller.name if roller else 'The DM'} rolls {rolled}: {working}{rolled.total(faces)}.", roller)


def _rollers(play: Play, words: Words, tests: Mapping[str, str]) -> list[Creature]:
    def begins_a_test(word: str) -> bool:
        return bool(word) and any(name.startswith(word.casefold()) for name in tests)

    return [play.own(creature) for creature in words.creatures(then=begins_a_test)]


def _named(words: Words, tests: Mapping[str, Choice], what: str) -> Choice:
    """All the words up to the DC. "int" is Intelligence, though Intimidation begins so too."""
    taken = list(takewhile(lambda word: word.text.isalpha() and word.text.casefold() != "dc", words.rest))
    del words.rest[: len(taken)]
    typed = " ".join(word.text.casefold() for word in taken if word.text.casefold() not in ("save", "check"))
    if not typed:
        raise words.lacks(f"the {what}")
    return tests[one_of(ABILITY_NAMES.get(typed, typed), tests, what)]


def _dc(words: Words) -> int:
    """As dc=15, DC 15 or just 15."""
    if words.skip("dc") or words.peek().isdigit():
        return words.number("The DC", 1, HIGHEST_DC)
    return words.number_option("dc", 1, HIGHEST_DC) or 0


def _ask(play: Play, rollers: list[Creature], due: Due, auto: bool) -> None:
    newest = play.scene.last_id
    for creature in rollers:
        if creature.dead:
            play.scene.refuse(IsDead(creature))
        play.scene.owe(creature, due)
    if auto:
        play.roll_for([owed.id for owed in play.scene.owed if owed.id > newest])
