"""Catch the Ace is played with one deck. A card's code is its rank and its suit, as in `10H`."""

from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator, Field

RANKS = {
    "A": "Ace",
    **{str(n): str(n) for n in range(2, 11)},
    "J": "Jack",
    "Q": "Queen",
    "K": "King",
}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
DECK = {
    rank + suit: f"{rank_name} of {suit_name}"
    for suit, suit_name in SUITS.items()
    for rank, rank_name in RANKS.items()
}
THE_ACE = "AS"


def _in_the_deck(code: str) -> str:
    if code.upper() not in DECK:
        raise ValueError("Give a card as its rank and its suit, such as QH or 10C.")
    return code.upper()


Card = Annotated[str, Field(max_length=3, examples=["QH"]), AfterValidator(_in_the_deck)]


def cards_left(gone: Collection[str]) -> list[str]:
    return [card for card in DECK if card not in gone]
