"""The loop of one fight, the same under every policy."""

from typing import Final, Literal

from lastgasp.rules.mechanics.acting import use, why_not_between
from lastgasp.rules.mechanics.turns import LAIR_COUNT, end_turn, next_turn, roll_initiative
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.creature import Creature, stands
from lastgasp.rules.state.lists import among
from lastgasp.rules.state.refusals import NotOnThem
from lastgasp.rules.state.scene import Scene

Result = Literal["", "win", "escape", "wipe", "stalemate"]

MOST_ROUNDS: Final = 50
TIE_BREAK: Final = 1000


class Policy:
    """Makes everyone's choices in one fight."""

    def take_turn(self, creature: Creature) -> None:
        raise NotImplementedError

    def after_turn(self, creature: Creature) -> None:
        """The moment for legendary actions."""

    def after_fight(self) -> None:
        """The aftermath, at the end of which the fight must `note_the_dead`."""
        raise NotImplementedError


class Fight:
    """Plays a scene to its end, in place. The scene may be fresh, or in the middle of a fight."""

    def __init__(self, scene: Scene) -> None:
        self.scene: Final = scene
        self.party = scene.side("party")
        self.foes = scene.side("foes")
        self.hazards: list[Creature] = []
        if len(self.party) + len(self.foes) < len(scene.creatures):
            self.hazards = scene.side("hazards")
        self._last_wave = 0  # the round
        for creature in scene.everyone:
            if creature.arrives > self._last_wave:
                self._last_wave = creature.arrives
        self._hero, self._foe = self.party[-1], self.foes[-1]
        self.result: Result = ""
        self.rounds = 0
        self.actions = 0  # taken so far
        self.ended_at = 0  # how many of the scene's events came before the aftermath
        # Everyone who has been at 0 HP or below, noted before anything that could lift them again
        self.dropped: set[int] = set()
        self._living = [member for member in self.party if not member.lost]
        self.died: list[Creature] = []  # those of the party that this fight killed or turned, raised since or not
        self.doing: Action | None = None  # the last action taken
        self.doer = 0  # by whom
        self.aimed_at: list[Creature] = []  # and on whom

    def play(self, policy: Policy) -> None:
        scene = self.scene
        if not scene.round:
            self._roll_initiative()
        last_round = max(scene.round, self._last_wave) + MOST_ROUNDS
        creature = scene.turn or self._next_turn()
        in_doubt = True  # whether the fight could have been decided since that was last asked
        while creature is not None:
            if scene.owed:
                scene.settle()
                in_doubt = True
            if creature.can_act and not (in_doubt and self.decided()):
                policy.take_turn(creature)
            if self.decided():
                break
            end_turn(scene)
            if scene.owed:
                scene.settle()
            policy.after_turn(creature)
            if self.decided() or (scene.round >= last_round and not any(it.present for it in scene.waiting)):
                break
            in_doubt = False
            creature = self._next_turn()
        self.rounds = scene.round
        self.ended_at = len(scene.events)
        self.result = self._result()
        for member in self.party:
            if member.hp <= 0 or member.gone == "turned":
                self.dropped.add(member.id)
        policy.after_fight()

    def act(self, actor: Creature, action: Action, targets: list[Creature], points: int = 0) -> None:
        """Take an action, and roll all that follows from it. A target that is forbidden to the actor is left out."""
        self.doing, self.doer, self.aimed_at = action, actor.id, targets
        try:
            use(actor, action, targets, self.scene, None, points)
        except NotOnThem:
            if others := [target for target in targets if not why_not_between(actor, action, target)]:
                self.act(actor, action, others, points)
            return
        for target in targets:
            if target.hp <= 0:
                self.dropped.add(target.id)
        self.actions += 1
        self.scene.settle()

    def note_the_dead(self) -> None:
        self.died = [member for member in self._living if member.lost or among(member, self.died)]

    def decided(self) -> bool:
        """Whoever was last seen standing on each side is asked first, which spares looking over a crowd."""
        if stands(self._hero) and stands(self._foe):
            return False
        self._hero, self._foe = _someone_standing(self.party), _someone_standing(self.foes)
        return not (self._holds(self._hero, self.party) and self._holds(self._foe, self.foes))

    def in_a_lull(self) -> bool:
        """No foe is standing, and more are on their way."""
        return self._awaits(self.foes) and not stands(_someone_standing(self.foes))

    def _holds(self, someone: Creature, side: list[Creature]) -> bool:
        return stands(someone) or self._awaits(side)

    def _awaits(self, side: list[Creature]) -> bool:
        return self.scene.round < self._last_wave and any(creature.arrives for creature in side)

    def _result(self) -> Result:
        if not self.decided():
            return "stalemate"
        if self._holds(self._hero, self.party):
            return "win"
        return "escape" if any(member.gone == "fled" and member.hero for member in self.party) else "wipe"

    def _roll_initiative(self) -> None:
        scene = self.scene
        for creature in scene.everyone:
            if creature.is_hazard:
                creature.init = (LAIR_COUNT if creature.init is None else creature.init) * TIE_BREAK
            else:
                creature.init = roll_initiative(creature, scene) * TIE_BREAK + scene.fate.die(TIE_BREAK) - 1

    def _next_turn(self) -> Creature | None:
        creature = next_turn(self.scene)
        if creature is not None and creature.hp <= 0:
            self.dropped.add(creature.id)
        return creature


def _someone_standing(side: list[Creature]) -> Creature:
    """Or anyone, if no one is. The last listed tend to fall last."""
    for creature in reversed(side):
        if stands(creature):
            return creature
    return side[0]
