"""These are the parts of a hall's net, besides bingo, that have figures of their own."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.accounts import BREAK_OPENS, RAFFLES


class Part(NamedTuple):
    key: str
    label: str
    kinds: tuple[str, ...]

    def of(self, gains: Mapping[str, int]) -> int:
        return sum(gains.get(kind, 0) for kind in self.kinds)


BREAK_OPEN_WIN = Part("break_open_win_cents", "Break-open win", BREAK_OPENS)
RAFFLE_WIN = Part("raffle_win_cents", "Raffle win", RAFFLES)
GOODS = Part("goods_cents", "Goods", ("goods",))
PARTS = (BREAK_OPEN_WIN, RAFFLE_WIN, GOODS)
WITHIN_OTHER = "Part of Other"
