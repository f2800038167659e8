"""Making a character step by step. Each step is a question whose default suits the archetype."""

from collections.abc import Mapping
from itertools import product

from gmconsole import content
from gmconsole.content import Archetype
from gmconsole.errors import Refused
from gmconsole.model.pending import Answer, Question
from gmconsole.rules.common import cast
from gmconsole.rules.common.context import Context, change, choose
from gmconsole.rules.yearzero import effects, gear, health, ratings
from gmconsole.rules.yearzero.ratings import ATTRIBUTE, SKILL
from gmconsole.text import fold

TRAITS = {
    "pride": "What are they proud of?",
    "weakness": "What is their weakness?",
    "secret": "What is their dark secret?",
    "dream": "What is their big dream?",
    "relationships": "How do they stand with the others?",
    "buddy": "Who is their buddy?",
}
_SKILL_POINTS = 10
_STEP_SKILLS = (3, 2, 2, 1, 1, 1)  # one B, two C and three D


def build(ctx: Context, name: str) -> None:
    """For a player character who already exists, the questions go to their player."""
    old = next((one for one in ctx.state.characters if fold(one.name) == fold(name)), None)
    if old and not old.player:
        raise Refused(f"{old} is an NPC.")
    ctx.require(not (old and old.scores), f"{old} has a sheet already, which this would replace.")
    who = old or cast.create(ctx, name, player=True)
    steps = _Steps(ctx, old.id if old else "", who.name)

    archetypes = content.archetypes()
    chosen = steps.pick("archetype", {name: one.help for name, one in archetypes.items()})
    archetype = archetypes[chosen]
    scores = steps.attributes(archetype) | steps.skills(archetype)
    listed = effects.specialties(ctx.state)
    specialty = steps.pick("specialty", {one: listed[one].text for one in archetype.specialties})
    texts = {trait: text for trait, question in TRAITS.items() if (text := steps.write(question))}
    kits = {kit[0]: kit for kit in archetype.kits}
    kit = kits[steps.pick("gear", {first: ", ".join(kit) for first, kit in kits.items()})]

    texts["archetype"] = chosen
    who = change(
        ctx, who, scores=scores, lost={}, specialties={specialty: 1}, texts=texts, items=()
    )
    for item in kit:
        gear.add(ctx, who, item)
    change(ctx, who, held=kit[0])
    ctx.tell("edit", f"{who} joins the party, as a {chosen}")


class _Steps:
    def __init__(self, ctx: Context, asked: str, name: str) -> None:
        self._ctx, self._asked, self._name = ctx, asked, name
        self._step_dice = ratings.uses_steps(ctx.state)

    def pick(self, what: str, options: Mapping[str, str]) -> str:
        return choose(self._ctx, "build", self._asked, f"{self._name}'s {what}?", options)

    def level(self, what: str, levels: list[int], scale: ratings.Rating, best: int) -> int:
        """Each level is answered by its own figure or letter."""
        words = {str(scale.show(level, self._ctx.state)).lower(): level for level in levels}
        default = min(words, key=lambda word: abs(words[word] - best))
        if len(words) == 1:
            return words[default]
        answers = tuple(Answer(word, word.upper() * (word == default), word) for word in words)
        question = Question("build", self._asked, f"{self._name}'s {what}?", answers, default)
        return words[self._ctx.ask(question)]

    def write(self, text: str) -> str:
        question = Question(
            "trait", self._asked, text, (Answer("skip", "skip"),), "skip", free=True
        )
        return "" if (written := self._ctx.ask(question)) == "skip" else written

    def attributes(self, archetype: Archetype) -> dict[str, int]:
        spreads = [one for one in product(range(2, 6), repeat=4) if self._is_legal(one)]
        scores: dict[str, int] = {}
        for at, (name, best) in enumerate(zip(archetype.attributes, (5, 4, 3, 2), strict=True)):
            left = sum(spreads[0][at:]) - 3 * (4 - at) * self._step_dice
            unit = "steps above C" if self._step_dice else "points"
            what = f"{health.title(name)}, with {left} {unit} left"
            scores[name] = self.level(what, sorted({one[at] for one in spreads}), ATTRIBUTE, best)
            spreads = [one for one in spreads if one[at] == scores[name]]
        return scores

    def _is_legal(self, spread: tuple[int, ...]) -> bool:
        if self._step_dice:  # three steps up from C, and one more for a single D
            return sum(spread) == 15 and spread.count(2) <= 1
        return sum(spread) == 14 and max(spread[1:]) < 5

    def skills(self, archetype: Archetype) -> dict[str, int]:
        order = list(
            dict.fromkeys((*archetype.skills, *archetype.extras, *ratings.skills(self._ctx.state)))
        )
        levels: dict[str, int] = {}
        if self._step_dice:
            for level in _STEP_SKILLS:
                free = [one for one in (order if levels else archetype.skills) if one not in levels]
                levels[self.pick(f"skill at {SKILL.letter(level)}", dict.fromkeys(free, ""))] = (
                    level
                )
            return levels
        for name, best in zip(archetype.skills, (3, 2, 2), strict=True):
            left = _SKILL_POINTS - sum(levels.values())
            others = (
                len(order) - len(archetype.skills) + 3 * (len(archetype.skills) - len(levels) - 1)
            )
            what = f"{name.capitalize()}, with {left} points left"
            levels[name] = self.level(what, list(range(max(0, left - others), 4)), SKILL, best)
        while left := _SKILL_POINTS - sum(levels.values()):
            free = [one for one in order if one not in levels]
            levels[self.pick(f"next skill at 1, with {left} to go", dict.fromkeys(free, ""))] = 1
        return {name: level for name, level in levels.items() if level}
