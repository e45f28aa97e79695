"""This module words a new ruling for a manager: who is due what, why, and what follows."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from core.money import dollars
from games.models import Part
from progressives.models import PotPlay
from verification.claims.models import Closing
from verification.prizes.models.prizes import Prize, PrizeLine, Purse
from verification.rulings.selectors.rulings import (
    Difference,
    NewRuling,
    settled_for_good,
    standing_purses,
    totals,
)
from verification.rulings.shapes import CloseRuling, GameRuling, PlayerRuling

PLAYERS_NAMED = 3
NEXT_PLAY = {
    "": "{} has no winner, and is played again.",
    "consolation": "{} is played on, for the consolation.",
    "second": "{} is played on, for its second bingo.",
    "pot": "{} is played on, for ticket holders and the pot alone.",
    "closed": "{} has its winner, and needs no more play.",
}


def describe_ruling(ruling: NewRuling) -> GameRuling:
    game = ruling.in_play.game
    closes = [_close(ruling, each) for each in ruling.differences]
    effects = [*_pot_effects(ruling), *_play_effects(ruling), *_losses(ruling)] if closes else []
    effects += _side_effects(ruling) if closes else []
    return GameRuling(
        game_id=game.id,
        game=game.name,
        session_id=game.session_id,
        closes=closes,
        effects=effects,
        version=sha256(repr((closes, effects)).encode()).hexdigest()[:16],
    )


def _side_effects(ruling: NewRuling) -> Iterator[str]:
    if ruling.in_play.game.link:
        yield "These sums are the in-hall prize. The link's prizes follow the link's own ruling."
    if ruling.in_play.session.games.exclude(side_prizes=[]).exists():
        yield (
            "Side prizes follow the true winners. An unpaid slip that is no longer due is "
            "cancelled, and a paid one is the hall's loss."
        )


def _paid(**slips: object) -> Counter[int]:
    paid = Prize.objects.filter(status=Prize.Status.PAID, **slips)
    lines = PrizeLine.objects.filter(prize__in=paid).exclude(purse__kind__in=Purse.LINKED)
    shares = lines.values_list("prize__player", "amount_cents")
    return totals({player: cents} for player, cents in shares)


def _close(ruling: NewRuling, difference: Difference) -> CloseRuling:
    closing = difference.closing
    was, due = totals(difference.was.values()), totals(difference.due.values())
    paid, claims = _paid(closing=closing), ruling.evidence.claims.values()
    players = []
    for player in sorted({*was, *due}):
        theirs = [each for each in claims if (each.player, each.closing_id) == (player, closing.id)]
        numbers = {number for each in theirs for number in each.face_numbers}
        players.append(
            PlayerRuling(
                player=player,
                faces=sorted(numbers),
                was_cents=was[player],
                due_cents=due[player],
                paid_cents=paid[player],
                reason=_reason(ruling, difference, player, [each.id for each in theirs]),
            )
        )
    sentences = [_sentence(each) for each in players if each.reason]
    if (more := len(sentences) - PLAYERS_NAMED) > 1:
        sentences[PLAYERS_NAMED:] = [f"{more} more players’ prizes change."]
    stage = ruling.judgement.stages[closing.part_id]
    return CloseRuling(
        closing_id=closing.id,
        pattern=closing.part.pattern,
        on_call=len(ruling.evidence.calls_at(closing)),
        why=" ".join(sentences or _new_prize(ruling, closing))
        or NEXT_PLAY[stage].format(closing.part.pattern),
        players=players,
    )


def _reason(ruling: NewRuling, difference: Difference, player: int, claims: list[int]) -> str:
    judgement = ruling.judgement
    was = {key: each[player] for key, each in difference.was.items() if player in each}
    due = {key: each[player] for key, each in difference.due.items() if player in each}
    winning = [claim for claim in claims if claim in judgement.winners]
    if was == due:
        return ""
    if not winning:
        return judgement.refusals[claims[-1]]
    on_pots = judgement.pot_reasons[winning[0]]
    reasons = [
        f"{ruling.in_play.plays[pot].plan.name}: {on_pots[pot]}"
        for _, pot, _ in sorted(was.keys() ^ due.keys(), key=str)
        if pot in on_pots
    ]
    reasons += _own_prize_reasons(ruling, difference.closing, winning)
    if not was:
        reasons.insert(0, "It is a true bingo on the mended record.")
    return " ".join(reasons) or "The part’s winners have changed."


def _new_prize(ruling: NewRuling, closing: Closing) -> list[str]:
    """Say how the balls make the part's own prize, if that is not what was announced."""
    part, judgement = closing.part, ruling.judgement
    stood = [
        p.amount_cents for p in standing_purses(closing).values() if p.kind == Purse.Kind.PRIZE
    ]
    return [
        part.locked_plan.why(judgement.winners[award.claims[0]].moment)
        for award in judgement.awards[closing.id]
        if part.prize_plan.follows_balls and award.kind == "prize" and award.cents not in stood
    ]


def _own_prize_reasons(ruling: NewRuling, closing: Closing, winning: list[int]) -> list[str]:
    reasons = _new_prize(ruling, closing)
    for claim in winning:
        was, due = ruling.evidence.claims[claim].bonus, ruling.judgement.winners[claim].bonus
        if was != due:
            earned = f"a bonus ball, for {due.words}" if due else "no bonus ball"
            reasons.append(f"It completed on {earned}.")
    return list(dict.fromkeys(reasons))


def _sentence(player: PlayerRuling) -> str:
    who = f"Face {', '.join(map(str, player.faces))}" if player.faces else "The dispute"
    return (
        f"{who} is due {dollars(player.due_cents)}, not {dollars(player.was_cents)}. "
        f"{player.reason}"
    )


def _pot_effects(ruling: NewRuling) -> Iterator[str]:
    was = {pot for each in ruling.differences for _, pot, _ in each.was if pot}
    due = {pot for each in ruling.differences for _, pot, _ in each.due if pot}
    for code in sorted(was ^ due):
        play = ruling.in_play.plays[code]
        name, prize = play.plan.name, dollars(play.prize_cents)
        if code in was:
            yield f"The {name} was not won here, and is put back."
        elif settled_for_good(play) or (play.status == PotPlay.Status.WON):
            yield f"The {name} was won, but has moved on since. The hall pays what is short."
        else:
            yield f"The {name} of {prize} was won, and starts again."


def _play_effects(ruling: NewRuling) -> Iterator[str]:
    for part in _changed_parts(ruling):
        if part in ruling.new_stages:
            yield NEXT_PLAY[ruling.new_stages[part]].format(part.pattern)
        elif part.closed_at and ruling.judgement.stages[part.id] != "closed":
            yield f"It is too late for any more play on {part.pattern}."


def _changed_parts(ruling: NewRuling) -> list[Part]:
    return list(dict.fromkeys(each.closing.part for each in ruling.differences))


def _losses(ruling: NewRuling) -> Iterator[str]:
    for part in _changed_parts(ruling):
        closings = ruling.closings_of(part)
        due = totals(sums for each in closings for sums in ruling.compare(each).due.values())
        if lost := (_paid(closing__in=closings) - due).total():
            yield f"{dollars(lost)} that was paid on {part.pattern} is not due. The hall loses it."
