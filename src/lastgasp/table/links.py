"""The secret tokens in links. They live in the campaign, outside undo, so they last over a restart."""

import secrets

from lastgasp.table.campaign import Campaign
from lastgasp.table.viewers import DISPLAY, DM, Viewer


def _key(viewer: Viewer) -> str:
    return f"{viewer.role} {viewer.hero}"


def token_for(campaign: Campaign, viewer: Viewer) -> str:
    with campaign.writing():
        if (token := campaign.fetch("link", _key(viewer))) is None:
            token = secrets.token_urlsafe(24)
            campaign.keep("link", _key(viewer), token)
    return str(token)


def dm_token(campaign: Campaign) -> str:
    return token_for(campaign, DM)


def revoke(campaign: Campaign, viewer: Viewer) -> None:
    """The next link for that viewer will be a new one."""
    campaign.discard("link", _key(viewer))


def same(token: str, known: str) -> bool:
    return secrets.compare_digest(token.encode(errors="replace"), known.encode())


def guest_with(campaign: Campaign, token: str) -> Viewer | None:
    """The player or display that a token belongs to."""
    for key, known in campaign.shelf("link").items():
        role, _, hero = key.partition(" ")
        if role != "dm" and same(token, known):
            return Viewer("player", int(hero)) if role == "player" else DISPLAY
    return None
