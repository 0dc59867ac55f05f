"""A party from a spreadsheet: one hero to a row, under a row of headings."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from lastgasp.errors import LastGaspError
from lastgasp.rules.sheet import modifier
from lastgasp.rules.terms import ABILITIES
from lastgasp.sheets.readers import phrases
from lastgasp.sheets.readers.characters import class_levels, take_classes
from lastgasp.sheets.readers.documents import BadFile, check_count, quoted
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.own import override

# Where a sheet has two columns for one thing, such as HP and Max HP, the earlier spelling here wins.
_COLUMNS = {
    "name": "charactername character pcname heroname name pc hero",
    "max_hp": "maxhp hpmax maximumhp hpmaximum maxhitpoints maximumhitpoints hitpointmaximum hitpointsmax hp hitpoints",
    "ac": "ac armorclass armourclass",
    "class": "class classes classlevel classandlevel classlevels",
    "level": "level lvl lv",
    "hit_dice": "hitdice hitdie dice hd",
    "init_bonus": "initbonus initiativebonus initmod initiativemod initiativemodifier initiative init",
    "speed": "speed speedft",
    "slots": "slots spellslots",
    "resist": "resist resistance resistances",
    "immune": "immune immunity immunities",
    "vulnerable": "vulnerable vulnerability vulnerabilities",
    "traits": "traits",
    "spells": "spells",
    **{a: f"{a} {name} {a}score {name}score" for a, name in phrases.ABILITY_NAMES.items()},
    **{f"{a}mod": f"{a}mod {a}modifier {name}mod {name}modifier" for a, name in phrases.ABILITY_NAMES.items()},
    **{f"{a}save": f"{a}save {name}save {a}savingthrow" for a, name in phrases.ABILITY_NAMES.items()},
}
_SUMS = {"total", "totals", "total:", "sum", "average"}
_MOST_TITLE_ROWS = 20
_CURLY_CELL = re.compile(r"(?<![^,;\t\n])“([^“”\n]{0,500})”(?![^,;\t\n])")
_BLANKS = ("", "-", "–", "—", "n/a", "?")


def read(text: str) -> list[Draft]:
    """The party in a table. None is no error, since the text may be something else."""
    text = _CURLY_CELL.sub(r'"\1"', text)
    for delimiter in ",;\t|":
        rows = _rows(text, delimiter)
        for _, headings in islice(rows, _MOST_TITLE_ROWS):
            columns = _columns(headings)
            if "name" in columns and columns.keys() & {"max_hp", "ac", "class"}:
                return _party(headings, columns, rows)
    return []


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cell.strip(" \t\xa0:-") for cell in row):
                yield reader.line_num, [" ".join(cell.split()) for cell in row]
    except csv.Error:
        raise BadFile(
            f"Line {reader.line_num} is too long to be part of a sheet. Look for an unclosed quote."
        ) from None


def _columns(headings: list[str]) -> dict[str, int]:
    words = [re.sub("[^a-z]", "", heading.lower()) for heading in headings]
    columns = {}
    for key, spellings in _COLUMNS.items():
        if spelling := next((spelling for spelling in spellings.split() if spelling in words), None):
            columns[key] = words.index(spelling)
    return columns


def _party(headings: list[str], columns: dict[str, int], rows: Iterator[tuple[int, list[str]]]) -> list[Draft]:
    for place in columns.values():
        if [heading.lower() for heading in headings].count(headings[place].lower()) > 1:
            raise BadFile(f"Two columns are called {quoted(headings[place])}. Rename or remove one.")
    drafts: list[Draft] = []
    for line, row in rows:
        cells = {key: row[at] for key, at in columns.items() if at < len(row) and row[at].lower() not in _BLANKS}
        is_note = sum(map(bool, row)) == 1 and (len(row) == 1 or "name" not in cells or row[0].startswith("#"))
        if row == headings or not cells or is_note or _SUMS & {cell.lower() for cell in row}:
            if drafts and row != headings:
                drafts[-1].skip(f"Line {line}", " ".join(row))
            continue
        check_count(len(drafts) + 1)
        try:
            if any(row[len(headings) :]):
                raise BadFile("It has more cells than there are headings. Put quotes round a cell that has a comma.")
            drafts.append(_hero(cells))
        except LastGaspError as error:
            raise BadFile(f"Line {line}: {error}") from None
        for place, (heading, cell) in enumerate(zip(headings, row, strict=False)):
            if cell and place not in columns.values():
                drafts[-1].skip("The column", heading)
    if not drafts:
        raise BadFile("The table has headings but no heroes. Add a row for each.")
    return drafts


def _hero(cells: dict[str, str]) -> Draft:
    draft = Draft("Party CSV", {"hero": True})
    cells = {key: re.sub(r"^([+-]?\d+)[.,]00?$", r"\1", cell) for key, cell in cells.items()}  # 9.0 and 9,00
    level = cells.pop("level", "")
    if not re.fullmatch(r"(\d{1,3}(st|nd|rd|th)?( ?[/+] ?\d{1,3})*)?", level):
        raise BadFile(f"The level cannot be {quoted(level)}: write a whole number.")
    written = cells.pop("class", "")
    levels = class_levels(written) or class_levels(f"{written} {level}")
    if re.fullmatch(r"d\d+", cells.get("hit_dice", "").lower()):
        cells["hit_dice"] = (level or str(sum(levels.values()) or "?")) + cells["hit_dice"]
    for ability in ABILITIES:
        _spell_score(cells, ability)
    traits = [name.strip() for name in re.split("[,;]", cells.pop("traits", "")) if name.strip()]
    override(draft, {**cells, "traits": traits} if traits else cells)
    if levels:
        _fill_from_class(draft, levels)
    elif written:
        draft.skip("A class needs a known name and a level", f"{written} {level}")
    return draft


def _spell_score(cells: dict[str, str], ability: str) -> None:
    bonus = cells.pop(f"{ability}mod", "")
    if ability in cells:
        cells[ability] = re.sub(r" ?\(.*\)$", "", cells[ability])  # 14 (+2)
        # A spreadsheet drops the plus of +2, and no hero has a score that low.
        if cells[ability] in ("0", "1", "2", "3", "4", "5"):
            raise BadFile(
                f"{ability.title()} {cells[ability]} could be a score or a modifier. "
                f"Give the score, or head the column '{ability.title()} mod'."
            )
    elif bonus:
        cells[ability] = f"+{bonus}" if bonus[0].isdigit() else bonus


def _fill_from_class(draft: Draft, levels: dict[str, int]) -> None:
    """Hit Dice, slots and saves follow from the class. Other scores are its usual ones, but Con is never assumed."""
    from lastgasp.sheets.heroes import CLASSES, quick_hero

    stated = dict(draft.values)
    take_classes(draft, levels)
    draft.state(slots=stated.get("slots"))
    if not all(name in CLASSES for name in levels):
        return
    usual = quick_hero(levels)
    if "hit_dice" not in stated:
        draft.derive(hit_dice=usual.hit_dice)
    scores = {name: score for name, score in usual.scores.items() if name != "con"} | stated.get("scores", {})
    if scores != stated.get("scores"):
        draft.derive(scores=scores)
    saves = {
        name: bonus - modifier(usual.scores[name]) + modifier(scores[name])
        for name, bonus in usual.saves.items()
        if name in scores and name not in stated.get("saves", {})
    }
    if saves:
        draft.derive(saves=saves | stated.get("saves", {}))
