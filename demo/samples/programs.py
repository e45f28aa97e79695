"""These are the sample programs. Their order, colours and ordinary prizes are illustrative."""

from typing import Any

from django.utils.text import slugify

from demo.samples.catalogue import PRICE_LISTS
from games.plans import GamePlan, PaperPlan, PartPlan, ProgramPlan
from games.prizes import FixedPrize, SharePrize

SINGLE_PERM = "Sample"
DUAL_PERM = "Sample Dual Dab"

_BOOKS = ("6 ON Regular Book", "9 ON Regular Book")
_TREASURES = ("First Special", "Mini Jackpot", "Treasure Chest Special", "Sunken Treasure Special")


def sample_game(
    name: str,
    colour: str,
    *parts: PartPlan,
    on: tuple[str, ...] = (),
    perm: str | None = SINGLE_PERM,
    **marks: Any,
) -> GamePlan:
    """Make a game that is played `on` these products, or else on one of its own name."""
    papers = [PaperPlan(product=slugify(product), perm=perm) for product in on or [name]]
    facts = {"code": slugify(name), "name": name, "colour": colour, "papers": papers}
    return GamePlan.model_validate({**facts, "parts": parts, **marks})


def _share(pattern: str, share_bp: int, pot: str | None = None) -> PartPlan:
    return PartPlan(pattern=pattern, prize=SharePrize(share_bp=share_bp), pot=pot)


def _games(*, budget: bool) -> tuple[GamePlan, ...]:
    def fixed(pattern: str, dollars: int, **marks: Any) -> PartPlan:
        cents = dollars * (50 if budget else 100)
        return PartPlan(pattern=pattern, prize=FixedPrize(amount_cents=cents), **marks)

    line = fixed("One Line", 50)
    loonie: dict[str, Any] = {"on": _BOOKS, "lucky_pots": ["loonie"]}
    jackpot = "Budget Super Jackpot" if budget else "Super Jackpot"
    return (
        sample_game("Warm-Ups", "aqua", fixed("One Line", 25)),
        *(
            sample_game(f"Mini {page}", colour, fixed("One Line", 40), on=("Mini Book",))
            for page, colour in enumerate(("tan", "olive", "brown"), start=1)
        ),
        sample_game("Club Special", "aqua", fixed("Two Lines", 60)),
        sample_game("Page 1", "blue", line, fixed("Two Lines", 75), wild_ball=3, **loonie),
        sample_game("Lightning", "red", fixed("Full Card", 100)),
        sample_game("Page 2", "orange", line, fixed("Inside Square", 100), **loonie),
        *(sample_game(name, "purple", fixed("Letter T", 125)) for name in _TREASURES),
        sample_game("Page 3", "green", fixed("Letter X", 50, pot="letter-x"), on=_BOOKS),
        sample_game("Double Action", "white", fixed("Full Card", 75), perm=DUAL_PERM),
        sample_game("Share The Wealth", "olive", _share("Two Lines", 50_00)),
        sample_game("Page 4", "yellow", line, fixed("Roving L", 75), **loonie),
        sample_game(
            jackpot,
            "black",
            fixed("Top 2 Lines", 100),
            fixed("Full Card", 300, pot=slugify(jackpot)),
        ),
        sample_game(
            "Player's Progressive", "brown", _share("Full Card", 33_33, "players-progressive")
        ),
        sample_game("Page 5", "pink", line, fixed("Outside Square", 100, must_go=True), **loonie),
        sample_game(
            "Bonanza",
            "tan",
            _share("Full Card", 50_00, "bonanza"),
            precall_balls=48,
            precall_before="page-1",
        ),
        sample_game("Page 6", "grey", fixed("Full Card", 1_000), on=(*_BOOKS, "Jackpot")),
    )


def _program(code: str, *session_types: str) -> ProgramPlan:
    """Return a program of only those games for which one of its sessions sells paper."""
    lists = [each for each in PRICE_LISTS if each.session_type in session_types]
    sold = {product for each in lists for product in each.prices_cents}
    games = _games(budget=code == "budget")
    return ProgramPlan(
        code=code,
        name=f"{code.title()} (illustrative)",
        session_types=session_types,
        games=tuple(game for game in games if any(each.product in sold for each in game.papers)),
    )


PROGRAMS = [_program("regular", "matinee", "evening", "late-night"), _program("budget", "budget")]
