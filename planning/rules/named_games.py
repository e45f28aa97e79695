"""These are the games that the editor offers, under the names that halls use.

Each only fills in an ordinary game's fields, so nothing remembers which name was picked.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Fields = Mapping[str, Any]


@dataclass(frozen=True)
class NamedGame:
    """With `patterns` it makes a new game. The rest can also be added to any game."""

    title: str
    about: str
    patterns: Sequence[str] = ("One Line",)
    game: Fields = field(default_factory=dict)
    part: Fields = field(default_factory=dict)  # These go on the last part.
    paper: Fields = field(default_factory=dict)
    pot: Fields | None = None
    # A product that it needs: "own" paper, "also" beside the game's paper, or its pot's "ticket".
    needs: str = ""
    product: Fields = field(default_factory=dict)
    is_page: bool = False  # It is named as the next page of the book.

    @property
    def combines(self) -> bool:
        return bool(self.game or self.part or self.paper or self.pot or self.needs == "also")


def _prize(kind: str, cents: int, **fields: object) -> Fields:
    return {"prize": {"kind": kind, "amount_cents": cents, **fields}}


def _side(kind: str, **fields: object) -> Fields:
    return {"side_prizes": [{"kind": kind, **fields}]}


def _bonus(**fields: object) -> Fields:
    return {"bonuses": [{"balls": [], "gold_balls": 0, "times": 1, "plus_cents": 0, **fields}]}


_COVERALL = ("Full Card",)
_SPECIAL = {"kind": "special", "price_cents": 1_00}
_COUNTED = {"won_by": "within_count", "base_count": 50, "after_win": "pot_only"}
_BY_SALES = {**_COUNTED, "growth": "share", "share_bp": 33_33, "start_cents": 200_00}
_CAPPED = {**_BY_SALES, "cap_cents": 1_000_00, "at_cap": "seed"}
_TIERS = [
    {"within_calls": 50, "amount_cents": 1_000_00},
    {"within_calls": 55, "amount_cents": 500_00},
]

_ORDINARY = [
    NamedGame("Regular game", "One pattern, for a fixed prize.", is_page=True),
    NamedGame(
        "Game in parts",
        "A line, two lines and a full card, on one sheet.",
        ("One Line", "Two Lines", "Full Card"),
        is_page=True,
    ),
    NamedGame(
        "Special",
        "A game on a sheet that is sold by itself.",
        ("Letter X",),
        needs="own",
        product=_SPECIAL,
    ),
    NamedGame(
        "Bonanza",
        "Most balls are pre-called, early in the session.",
        _COVERALL,
        game={"precall_balls": 48},
        needs="own",
        product=_SPECIAL,
    ),
    NamedGame("Paper or devices only", "It is sold one way alone.", game={"played_on": "paper"}),
    NamedGame(
        "Mock game",
        "Played for fun. It moves no pot.",
        game={"mock": True},
        part=_prize("fixed", 0),
    ),
]

_PRIZES = [
    NamedGame(
        "Jackpot in tiers",
        "$1,000 within 50 calls, $500 within 55, else $200.",
        _COVERALL,
        part=_prize("tiers", 200_00, tiers=_TIERS),
    ),
    NamedGame(
        "Share the wealth",
        "A share of its sales, with a least and a most.",
        ("Two Lines",),
        part=_prize("share", 50_00, share_bp=50_00, most_cents=500_00),
        needs="own",
        product=_SPECIAL,
    ),
    NamedGame(
        "Super Ball",
        "An amount times the number on a ball.",
        ("Letter X",),
        part=_prize("super_ball", 20_00, times_cents=1_00, ball="last"),
    ),
    NamedGame(
        "Double card",
        "A dearer card takes a larger share: pay levels.",
        needs="also",
        product={"pay_level_bp": 200_00, "price_cents": 20_00},
        is_page=True,
    ),
    NamedGame(
        "Bonus balls",
        "Completing on a listed ball multiplies the share.",
        game=_bonus(balls=list(range(7, 76, 10)), times=2),
    ),
    NamedGame(
        "Gold Ball",
        "Completing on a ball drawn that session pays more.",
        game=_bonus(gold_balls=1, plus_cents=25_00),
    ),
    NamedGame(
        "Special-event guarantee",
        "A higher least prize at special events.",
        part={"special_event_cents": 100_00},
        is_page=True,
    ),
]

_WAYS = [
    NamedGame(
        "Odd/even coverall",
        "The odd or the even numbers are free.",
        _COVERALL,
        game={"free_numbers": "date_parity"},
        needs="own",
        product=_SPECIAL,
    ),
    NamedGame(
        "Date game",
        "Numbers ending in the date’s last digit are free.",
        ("Two Lines",),
        game={"free_numbers": "date_digit"},
    ),
    NamedGame(
        "Wild number",
        "One call frees every number with its last digit.",
        ("Two Lines",),
        game={"wild_ball": 1},
    ),
    NamedGame(
        "Unused columns",
        "Only some letters are called, such as B and O.",
        ("Four Corners",),
        game={"letters": "BO"},
    ),
    NamedGame(
        "Second bingo",
        "Play goes on for the same pattern and another prize.",
        part={"second_bingo_cents": 10_00},
    ),
    NamedGame("Several faces", "One player needs the pattern on two or more.", part={"faces": 2}),
    NamedGame(
        "Paper with no perm",
        "With no supplier’s file, each bingo is read back.",
        game={"played_on": "paper"},
        paper={"perm": None},
        is_page=True,
    ),
]

_POTS = [
    NamedGame(
        "Hot ball",
        "A growing pot, won by completing on a drawn ball.",
        pot={
            "won_by": "lucky_number",
            "lucky_call": "indicator",
            "growth": "step",
            "start_cents": 50_00,
            "step_cents": 25_00,
        },
    ),
    NamedGame(
        "Loonie pot",
        "Tickets feed a pot that is won on a lucky number.",
        pot={"won_by": "lucky_number", "growth": "share", "share_bp": 65_00},
        needs="ticket",
        product={"kind": "ticket", "price_cents": 1_00, "faces_per_page": 0},
    ),
    NamedGame(
        "Counted jackpot",
        "A fixed sum within a count that rises until it is won.",
        _COVERALL,
        pot={**_COUNTED, "start_cents": 500_00, "count_moves": "each_session"},
    ),
    NamedGame(
        "Step-up jackpot",
        "It gains the same sum each session that it is not won.",
        _COVERALL,
        pot={**_COUNTED, "growth": "step", "start_cents": 100_00, "step_cents": 50_00},
    ),
    NamedGame(
        "Progressive jackpot",
        "It grows with its sales, and is won within a count.",
        _COVERALL,
        pot=_BY_SALES,
        needs="own",
        product=_SPECIAL,
    ),
    NamedGame(
        "Must-go jackpot",
        "A progressive that must go at its cap, or on a play-off date.",
        _COVERALL,
        pot={**_CAPPED, "must_go": "session_at_cap", "must_go_session": 3},
        needs="own",
        product=_SPECIAL,
    ),
]

_SIDE_PRIZES = [
    NamedGame(
        "Good neighbour",
        "A sum to each player beside a sole winner.",
        game=_side("good_neighbour", amount_cents=2_00),
    ),
    NamedGame(
        "King or Queen",
        "The first sole winner is paid when their ball comes again.",
        game=_side("king_or_queen", amount_cents=5_00),
    ),
    NamedGame(
        "Player of the Event",
        "A receipt is drawn after the game.",
        game=_side("player_of_event", amount_cents=20_00),
    ),
    NamedGame(
        "Second chance",
        "Each winner spins a wheel or picks an envelope.",
        game=_side("second_chance", amounts_cents=[5_00, 10_00, 25_00], picked_by="wheel"),
    ),
]

NAMED_GAMES = {
    "Ordinary games": _ORDINARY,
    "Prizes": _PRIZES,
    "Ways of playing": _WAYS,
    "Pots and jackpots": _POTS,
    "Side prizes": _SIDE_PRIZES,
}
