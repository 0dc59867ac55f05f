"""Templates, and the helpers that they may call. Templates lay things out; they decide no rule."""

import re
from typing import Any
from urllib.parse import quote as escape

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from lastgasp.narration import describe_action, settings, states, words
from lastgasp.rules.sheet import modifier
from lastgasp.rules.terms import ABILITIES, DAMAGE_TYPES
from lastgasp.sheets.summary import challenge
from lastgasp.table.reply import roll_notation
from lastgasp.table.words import quote
from lastgasp.web.gauges import lifeline, pips

templates = Environment(
    loader=PackageLoader("lastgasp.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(
    ABILITIES=ABILITIES,
    DAMAGE_TYPES=DAMAGE_TYPES,
    MEASURE_LINES=settings.MEASURE_LINES,
    OPTION_LABELS=settings.OPTION_LABELS,
    appearance=states.appearance,
    count=words.count,
    describe_action=describe_action,
    how_long=states.how_long,
    in_plain_words=states.in_plain_words,
    lifeline=lifeline,
    pips=pips,
    roll_notation=roll_notation,
    standing=states.standing,
)
templates.filters.update(
    capital=words.capital,
    challenge=challenge,
    modifier=modifier,
    percent=words.percent,
    quote=quote,
    signed=lambda number: f"{number:+}".replace("-", "−"),
    minus=lambda text: re.sub(r"(?<!\w)-(?= ?[0-9])", "−", str(text)),
)


def render(template: str, /, **values: Any) -> str:
    return templates.get_template(template).render(values)


def page(template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **values), status)


def download(content: str | bytes, name: str, media_type: str) -> Response:
    return Response(
        content, headers={"Content-Disposition": f"attachment; filename*=UTF-8''{escape(name)}"}, media_type=media_type
    )
