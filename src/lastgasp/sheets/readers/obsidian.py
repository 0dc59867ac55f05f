"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in a note's front matter."""

import re

from lastgasp.rules.terms import ABILITIES
from lastgasp.sheets.readers import markup, phrases
from lastgasp.sheets.readers.bases import start_from_namesake
from lastgasp.sheets.readers.documents import check_count, load_yaml
from lastgasp.sheets.readers.draft import SECTIONS, Draft
from lastgasp.sheets.readers.node import Node

_FENCE = re.compile(r"([> ]*)(?:`{3,}|~{3,}) *(statblock)?\s*", re.I)
_FRONT_MATTER = re.compile(r"---\n(.*?)\n---", re.S)
_PHRASES = {
    "ac": phrases.read_armor_class,
    "hp": phrases.read_hit_points,
    "hit_dice": phrases.read_hit_dice,
    "speed": phrases.read_speed,
    "modifier": phrases.read_initiative,
    "initiative": phrases.read_initiative,
    "saves": phrases.read_saves,
    "skillsaves": phrases.read_skills,
    "damage_resistances": phrases.read_resistances,
    "damage_immunities": phrases.read_immunities,
    "damage_vulnerabilities": phrases.read_vulnerabilities,
    "condition_immunities": phrases.read_immunities,
    "cr": phrases.read_challenge,
}


def read_note(text: str, edition: int) -> list[Draft]:
    """Every stat block in a note. None is no error, since the text may be something else."""
    fences = _fences(text)
    check_count(len(fences))
    front = _FRONT_MATTER.match(text)
    if front and re.search(r"^statblock: *true", front[1], re.M):
        fences = [(1, front[1])] + [fence for fence in fences if "stats" in fence[1]]  # any other only displays it
    # Blank lines stand in for the rest of the note, so that an error names the note's own line.
    return [_creature(Node(load_yaml("\n" * line + body)), edition) for line, body in fences]


def recognises(data: Node) -> bool:
    return len(data.first["stats"].texts) == len(ABILITIES)


def read(data: Node, edition: int) -> list[Draft]:
    check_count(len(data.listed()))
    return [_creature(creature, edition) for creature in data.listed()]


def _fences(text: str) -> list[tuple[int, str]]:
    fences: list[tuple[int, list[str]]] = []
    margin = None  # of the open fence, which may be inside a callout
    for number, line in enumerate(text.split("\n"), 1):
        if fence := _FENCE.fullmatch(line[:200]):
            margin = fence[1] if fence[2] else None
            fences += [(number, [])] if fence[2] else []
        elif margin is not None:
            fences[-1][1].append(line.removeprefix(margin) if line != margin.rstrip() else "")
    return [(number, "\n".join(lines)) for number, lines in fences]


def _creature(data: Node, edition: int) -> Draft:
    data = Node({key.lower(): value.value for key, value in data.pairs()})
    draft = Draft("Obsidian Fantasy Statblocks")
    if base := (data["monster"] or data["creature"] or data["extends"]).first.text:
        start_from_namesake(draft, base, edition)
    draft.state(name=markup.plain(data["name"].text))
    phrases.read_kind(draft, f"{data['size'].text} {data['type'].text}")
    scores = [score.number for score in data["stats"]]
    if len(scores) == len(ABILITIES) and None not in scores:
        draft.state(scores=dict(zip(ABILITIES, scores, strict=True)))
    elif data["stats"]:
        draft.skip("Ability scores", data["stats"].value)
    for key, reader in _PHRASES.items():
        if phrase := markup.plain(_phrase(data[key])):
            reader(draft, phrase)
    if "max_hp" in draft.missing and data["hit_dice"]:
        phrases.read_hit_points(draft, data["hit_dice"].text)
    _read_entries(draft, data)
    return draft


def _phrase(value: Node) -> str:
    """A field as a stat block words it, from text, a list, `{dexterity: 5}` or `{name: Stealth, desc: +4}`."""
    parts = []
    for part in value.listed():
        if "desc" in part:
            parts.append(f"{part['name'].text} {part['desc'].text}")
        else:
            parts += [f"{name} {bonus.text}" for name, bonus in part.pairs()] or [part.text]
    return ", ".join(parts)


def _read_entries(draft: Draft, data: Node) -> None:
    for section in SECTIONS:
        if dropped := {entry["name"].text or entry.text for entry in data[f"{section}-"].listed()}:
            draft.values[section] = [entry for entry in draft.values.get(section, ()) if entry["name"] not in dropped]
        for entry in data[section].listed() + data[f"{section}+"].listed():
            name, text = (entry["name"].text, entry["desc"].text) if entry.pairs() else _pair(entry.texts)
            if section == "legendary_actions" and name.lower() in ("", "legendary actions"):
                phrases.read_legendary_uses(draft, text)
            else:
                draft.add_entry(section, markup.plain(name).rstrip("."), markup.plain(text))
    phrases.read_legendary_uses(draft, data["legendary_description"].text)
    spells = [line.text or "\n".join(f"{k}: {v.text}" for k, v in line.pairs()) for line in data["spells"].listed()]
    if spells:
        draft.add_entry("traits", "Spellcasting", markup.plain("\n".join(spells)))
    phrases.read_prose(draft)
    for key in ("lair_actions", "mythic_actions", "regional_effects"):
        if data[key]:
            draft.skip("The section", key)


def _pair(texts: list[str]) -> tuple[str, str]:
    """Older notes write an entry as `[name, description]`."""
    return (texts[0], " ".join(texts[1:])) if len(texts) > 1 else ("", "".join(texts))
