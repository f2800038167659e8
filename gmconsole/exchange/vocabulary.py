"""What other Year Zero games, and the people who play them, call our ratings."""

import re
import unicodedata

from gmconsole.text import fold

_OURS = {
    "str": "strength physique styrka",
    "agi": "agility agl precision kyla smidighet",
    "wits": "wit int intelligence logic skarpa",
    "emp": "empathy kansla",
    "force": "might",
    "melee": "fight fighting closecombat closecbt meleecombat",
    "stamina": "endure endurance",
    "marksmanship": "shoot shooting rangedcombat rangedcbt firearms",
    "mobility": "move",
    "stealth": "sneak infiltration",
    "crafting": "craft",
    "observation": "scout scouting recon vigilance",
    "healing": "heal medicalaid medicine medicurgy",
    "insight": "senseemotion",
    "persuasion": "manipulate manipulation",
    "health": "hp hitpoints",
    "armor": "armour armorrating armourrating protection",
    "weapon": "weapons",
    "notes": "note comment comments description",
    "specialties": "specialities speciality talent talents",
    "archetype": "career profession",
    "xp": "experience",
    "wp": "willpowerpoints",
    "ac": "armorclass armourclass",
}
SYNONYMS = {word: ours for ours, words in _OURS.items() for word in (ours, *words.split())}
RANGES = {
    **dict.fromkeys(("engaged", "arm", "arms", "armslength", "melee", "close"), "engaged"),
    **dict.fromkeys(("near", "short"), "short"),
    **{"medium": "medium", "long": "long", "distant": "extreme", "extreme": "extreme"},
}


def key(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(text))))


def slug(text: str) -> str:
    """A name for a skill of the campaign's own."""
    return "-".join(re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))))
