"""A pot's places say where in the programs it is played for.

A game is addressed as `program/game`, and a part as `program/game/place`, counting from 1.
"""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from core.shapes import Cents, Input, RateBp
from games.plans import GamePlan, PartPlan
from games.prizes import FixedPrize, PrizePlan, SharePrize
from progressives.rules.plan import PotPlan

Address = Annotated[str, Field(max_length=130)]


class PartPlace(Input):
    part: Address = Field(description="Such as `regular/page-3/1`.")
    consolation_cents: Cents | None = Field(None, description="With a share, it is the least.")
    consolation_bp: RateBp | None = Field(None, description="A share of the game's sales.")

    def prize(self, present: PrizePlan) -> PrizePlan:
        if self.consolation_bp:
            least = self.consolation_cents or 0
            most = present.most_cents if isinstance(present, SharePrize) else None
            return SharePrize(share_bp=self.consolation_bp, amount_cents=least, most_cents=most)
        if self.consolation_cents is not None:
            return FixedPrize(amount_cents=self.consolation_cents)
        return present


class Places(Input):
    parts: Annotated[tuple[PartPlace, ...], Field(max_length=200)] = Field(
        (), description="For a pot that is won by the count."
    )
    games: Annotated[tuple[Address, ...], Field(max_length=500)] = Field(
        (), description="For a lucky-number pot: such as `regular/page-1`."
    )
    skipped: Annotated[tuple[Address, ...], Field(max_length=2_000)] = Field(
        (), description="The parts of those games on which it cannot be won."
    )
    must_go: Annotated[tuple[Address, ...], Field(max_length=200)] = Field(
        (), description="The parts on which a lucky-number pot must go."
    )


def parts_of(address: str, game: GamePlan) -> dict[str, PartPlan]:
    return {f"{address}/{place}": part for place, part in enumerate(game.parts, start=1)}


def places_in(games: dict[str, GamePlan], code: str) -> Places:
    parts, lucky, skipped, must_go = [], [], [], []
    for address, game in games.items():
        lucky += [address] if code in game.lucky_pots else []
        for at, part in parts_of(address, game).items():
            if code in game.lucky_pots:
                skipped += [at] if code in part.skips_pots else []
                must_go += [at] if part.is_must_go_part_of(code) else []
            if part.pot == code:
                cents, share_bp = part.prize.as_consolation()
                parts.append(PartPlace(part=at, consolation_cents=cents, consolation_bp=share_bp))
    return Places(
        parts=tuple(parts), games=tuple(lucky), skipped=tuple(skipped), must_go=tuple(must_go)
    )


def placed(address: str, game: GamePlan, code: str, places: Places) -> GamePlan:
    """Return the game with this pot put on it, or taken off it, as `places` says."""
    chosen = {place.part: place for place in places.parts}
    others = [each for each in game.lucky_pots if each != code]
    here = address in places.games
    program = address.partition("/")[0]
    has_own_part = any(at.startswith(f"{program}/") for at in places.must_go)
    parts = []
    for at, part in parts_of(address, game).items():
        place = chosen.get(at)
        skips = [each for each in part.skips_pots if each in others]
        changes: dict[str, object] = {
            "skips_pots": (*skips, *[code] * (here and at in places.skipped)),
            "pot": code if place else None if part.pot == code else part.pot,
            "prize": place.prize(part.prize) if place else part.prize,
        }
        if here or code in game.lucky_pots:
            going = [each for each in others if part.is_must_go_part_of(each)]
            # A pot that is given no MUST GO part of its own shares any that the game has.
            going += [code] * (at in places.must_go or bool(going and not has_own_part))
            spared = [each for each in (*others, *[code] * here) if going and each not in going]
            changes |= {"must_go": bool(going), "spares_pots": tuple(spared)}
        parts.append(part.model_copy(update=changes))
    lucky = game.lucky_pots if here and code in game.lucky_pots else (*others, *[code] * here)
    return game.model_copy(update={"parts": tuple(parts), "lucky_pots": lucky})


def fault_in(
    games: dict[str, GamePlan], plan: PotPlan, places: Places, other_pots: Mapping[str, PotPlan]
) -> str | None:
    """Say why these places cannot be written into the programs, if they cannot.

    Whether the programs then make sense is for the program checks to judge.
    """
    parts = {
        at: (address, game, part)
        for address, game in games.items()
        for at, part in parts_of(address, game).items()
    }
    wanted = [place.part for place in places.parts]
    if ({*wanted, *places.skipped, *places.must_go} - parts.keys()) or (
        set(places.games) - games.keys()
    ):
        return "One of those games is not in the programs. Reload the page and choose again."
    if not plan.on_bingo and (wanted or places.games):
        return "A pot that is won in a draw goes on no game."
    if wanted if plan.lucky else places.games or places.must_go:
        return "A lucky-number pot goes on whole games, and any other pot on a part."
    for _address, game, part in (parts[at] for at in wanted):
        if part.pot in other_pots:
            return f"{game.name}, {part.pattern}, already has a pot. Take that one off it first."
    for address in places.games:
        if len(set(games[address].lucky_pots) - {plan.code}) >= 4:
            return f"{games[address].name} already has four lucky-number pots."
    for at in places.must_go:
        address, game, part = parts[at]
        if at in places.skipped:
            return f"The MUST GO part of {game.name} is one that the pot cannot be won on."
        if address not in places.games:
            return f"The MUST GO part is in {game.name}, so tick that game too."
    return None
