"""These are the parts of Other that have figures of their own."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.accounts import BREAK_OPENS, RAFFLES


class Part(NamedTuple):
    key: str
    label: str
    kinds: tuple[str, ...]

    def of(self, gains: Mapping[str, int]) -> int:
        return sum(gains.get(kind, 0) for kind in self.kinds)


PARTS = (
    Part("break_open_win_cents", "Break-open win", BREAK_OPENS),
    Part("raffle_win_cents", "Raffle win", RAFFLES),
    Part("goods_cents", "Goods", ("goods",)),
)
WITHIN_OTHER = "Part of Other"
