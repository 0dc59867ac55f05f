"""How much is played of each thing that a hero's sheet names."""

from lastgasp.rules.state.terms import Coverage
from lastgasp.sheets.heroes.hero import Hero
from lastgasp.sheets.heroes.naming import HEADINGS, plain
from lastgasp.sheets.kit import Kit


def _listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


# All that these do is in a sheet's scores, HP, AC, speed, defences, attacks or spells.
IN_THE_NUMBERS = _listed("""
    ability score improvement, archery, blessed warrior, damage resistance, defense, draconic ancestry,
    draconic resilience, dragon ancestor, drow magic, druidic warrior, dueling, dwarven toughness, elven lineage,
    fast movement, fiendish legacy, gnomish lineage, hellish resistance, infernal legacy, magic initiate,
    magical discoveries, magical secrets, additional magical secrets, pact of the blade, pact of the tome, protector,
    resilient, roving, slippery mind, tough, unarmored defense, unarmored movement, warden, weapon mastery,
    abyssal, chthonic, infernal, armor of shadows, bonus cantrip, purity of body, pact magic,
    mystic arcanum, spellcasting,
    primal champion, body and mind""")
OF_NO_EFFECT = _listed("""
    artificer's lore, ascendant step, beast speech, beguiling influence, bonus proficiencies, book of ancient secrets,
    contact patron, darkvision, deft explorer, divine sense, druidic, eldritch sight, evocation savant, expertise,
    expanded spell list, eyes of the rune keeper, gaze of two minds, gift of the depths, halfling nimbleness,
    hunter's lore, keen senses, land's stride, magician, mask of many faces, master of myriad forms,
    memorize spell, menacing, misty visions, natural explorer, naturally stealthy, otherworldly leap,
    otherworldly presence, powerful build, primal knowledge, primeval awareness, ritual adept, scholar,
    second-story work, skill versatility, skilled, skillful, slow fall, stonecunning, thaumaturge, thieves' cant,
    timeless body, tinker, tongue of the sun and moon, tactical mind, acrobatic movement, song of rest,
    channel divinity, hide in plain sight, bonus proficiency, divine health, eldritch spear,
    visions of distant realms, whispers of the grave""")
# What a sheet may call the things that are played under another name
_PLAYED_AS = {
    "channel divinity": ("turn undead", "sacred weapon"),
    "cunning action": ("cunning dash",),
    "favored enemy": ("hunter's mark",),
    "font of inspiration": ("bardic inspiration",),
    "improved divine smite": ("radiant strikes",),
    "deflect energy": ("deflect attacks",),
    "empowered strikes": ("martial arts",),
    "ki-empowered strikes": ("martial arts",),
    "aura expansion": ("aura of protection",),
    "beast spells": ("wild shape",),
    "supreme healing": ("preserve life",),
    "improved brutal strike": ("brutal strike",),
    "ki empowered strikes": ("martial arts",),
    "ki": ("flurry of blows",),
    "monk's focus": ("flurry of blows",),
    "paladin's smite": ("divine smite",),
    "superior critical": ("improved critical",),
}


def account(hero: Hero, written: Kit) -> dict[str, Coverage]:
    """For each name that the kit has a say on. What the prose played by itself keeps its own account."""
    ours = {plain(name): coverage for name, coverage in hero.kit.coverage.items()}
    for name in hero.names.keys() - hero.verdicts.keys():
        played_as = next((ours[it] for it in (name, *_PLAYED_AS.get(name, ())) if it in ours), None)
        if played_as or name in IN_THE_NUMBERS:
            hero.named(name, coverage=played_as or "played", gist="cast cantrip spell damage resistance hit points ac")
        elif name in OF_NO_EFFECT or name in HEADINGS:
            hero.named(name, coverage="no-effect")
    found: dict[str, Coverage] = {}
    for name, entries in hero.names.items():
        for entry in entries:
            read = written.coverage.get(entry.title, "by-hand")
            is_its_own = read == "played" and (entry.text or name not in hero.verdicts)
            found[entry.title] = read if is_its_own else hero.verdicts.get(name, read)
    return found
