"""These shapes are a linked game as the console draws it. The `links` app words and fills them."""

from typing import Literal

from pydantic import Field

from core.shapes import Answer

Tone = Literal["", "good", "warn", "bad", "info"]


class LinkPrize(Answer):
    kind: Literal["main", "pot", "in_hall"]
    name: str
    prize_cents: int
    terms: str
    status: Literal["estimate", "locked", "played", "won"]


class LinkAction(Answer):
    """This is a request that the console offers to send."""

    label: str
    path: str = Field(description="The address to POST to.")
    body: dict[str, int | str | None] = {}
    question: str = Field("", description="To be answered first. Blank if one key is enough.")
    follows: list[str] = Field([], description="What it will do, and what it will cost.")


class LinkedHallRow(Answer):
    name: str
    own: bool
    sales_cents: int
    state: str
    tone: Tone
    action: LinkAction | None = Field(description="It needs a manager.")


class LinkAlert(Answer):
    news: str
    advice: str
    tone: Tone = "warn"


class LinkDesk(Answer):
    game_id: int
    name: str
    in_view: bool = Field(description="Its game is in play, is next, or awaits its result.")
    hosts_balls: bool = Field(description="Its balls are called and corrected in another hall.")
    takes_bingos: bool
    pot_count: int | None = Field(description="Null once the pot cannot be won.")
    prizes: list[LinkPrize]
    halls: list[LinkedHallRow] = Field(description="Those that are waited for come first.")
    next_key: Literal["n", "c"] = "n"
    next_step: LinkAction | None = None
    choices: list[LinkAction] = Field([], description="For this hall. Each needs a manager.")
    alerts: list[LinkAlert] = []
