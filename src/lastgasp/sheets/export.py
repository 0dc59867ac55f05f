"""Stat blocks as YAML that people can edit, and that reads back unchanged."""

from collections.abc import Iterable
from typing import Any

import yaml

from lastgasp.sheets.readers.documents import CURLY_QUOTED
from lastgasp.sheets.statblock import StatBlock


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text else None
        if CURLY_QUOTED.fullmatch(text):
            style = '"'  # or the reader would take the curly quotes off
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def to_yaml(blocks: Iterable[StatBlock]) -> str:
    sheets = [_written(block) for block in blocks]
    return yaml.dump(sheets, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def _written(block: StatBlock) -> dict[str, Any]:
    """Without what goes without saying. An Armor Class of 10 that someone gave is kept, or it would be asked for."""
    said = {*block.model_dump(exclude_defaults=True), *(block.model_fields_set & {"ac"})}
    return block.model_dump(mode="json", include=said)
