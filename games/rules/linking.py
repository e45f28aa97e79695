"""These rules put a hall's program under the terms of the links that it plays with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from core.money import rate_words
from games.plans import GamePlan, ProgramPlan


@dataclass(frozen=True)
class LinkPlan:
    """This is all that a program needs to know of a link."""

    code: str
    name: str
    is_host: bool
    pattern: str  # No other pattern that this hall can play has this name.
    ways: tuple[int, ...]
    price_cents: int
    faces: int
    main_bp: int
    pot_bp: int
    in_hall_bp: int
    pot_count: int  # For its next game.
    pot_count_step: int

    def sentences(self) -> list[str]:
        """Word the prizes that the halls share."""
        main = rate_words(self.main_bp)
        said = [f"The first bingo in any hall wins the main prize: {main} of all the halls' sales."]
        if self.pot_bp:
            said.append(
                f"Another {rate_words(self.pot_bp)} goes into the link's pot, which that bingo "
                f"also wins if it comes within the count, now {self.pot_count} calls."
            )
        if self.pot_bp and self.pot_count_step:
            said.append(f"The count rises by {self.pot_count_step} whenever the pot is not won.")
        return said


Links = Mapping[str, LinkPlan]  # By each link's code.


def game_under(links: Links, game: GamePlan) -> GamePlan:
    """Return the game with its link's pattern and shares, if it has a link that the hall is in."""
    parts = []
    for part in game.parts:
        if link := links.get(part.prize.link_code):
            rates = {"share_bp": link.in_hall_bp, "main_bp": link.main_bp, "pot_bp": link.pot_bp}
            prize = part.prize.model_copy(update=rates)
            parts.append(part.model_copy(update={"pattern": link.pattern, "prize": prize}))
        else:
            parts.append(part)
    return game.model_copy(update={"parts": tuple(parts)})


def program_under(links: Links, program: ProgramPlan) -> ProgramPlan:
    games = tuple(game_under(links, game) for game in program.games)
    return program.model_copy(update={"games": games})


def linked_products(games: Iterable[GamePlan]) -> dict[str, str]:
    """Return the code of the link that each linked game's product is sold for."""
    return {paper.product: game.link for game in games if game.link for paper in game.papers}


def unsellable(links: Links, games: Iterable[GamePlan]) -> set[str]:
    """Return the products of linked games whose links this hall is not in."""
    return {product for product, link in linked_products(games).items() if link not in links}
