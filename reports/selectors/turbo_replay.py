"""This module tells a Turbo game again from the audit trail, which is its call log."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from core.audit.models import AuditEntry
from core.errors import find
from core.money import dollars
from games.rules.faces import check_face
from games.rules.record import label
from reports.shapes.audit import Replay, ReplayFace, ReplayPart, ReplayStep, StepKind
from turbo.models import TurboCard, TurboClaim, TurboGame
from turbo.rules import LINES, NAME, POT

PART = 1


def _logged(game: TurboGame) -> list[tuple[datetime, int]]:
    steps = AuditEntry.objects.filter(session_id=game.session_id, action="turbo.step_taken")
    return [
        (at, facts["ball"])
        for at, facts in steps.order_by("number").values_list("at", "facts")
        if facts.get("game") == game.id and "ball" in facts
    ]


def _step(
    kind: StepKind, at: datetime, words: str, calls: Sequence[int], cards: Sequence[TurboCard] = ()
) -> ReplayStep:
    faces = []
    for card in cards:
        verdict, squares = check_face(card.squares, LINES, calls), list(map(list, card.squares))
        name = f"Card {card.id}"
        faces.append(
            ReplayFace(label=name, squares=squares, way=verdict.way, missing=verdict.missing)
        )
    return ReplayStep(
        kind=kind, at=at, by="", words=words, calls=list(calls), part_id=PART, faces=faces
    )


def _claim(claim: TurboClaim, calls: Sequence[int]) -> ReplayStep:
    words = f"Bingo claimed by account {claim.account_id}."
    if claim.card is None:
        return _step("claim", claim.at, f"{words} Not valid: no line was shuttered.", calls)
    words += f" Valid: card {claim.card.id} was complete on call {claim.completed_on}."
    return _step("claim", claim.at, words, calls, [claim.card])


def _ending(game: TurboGame, winners: Sequence[TurboCard]) -> str:
    if game.status != TurboGame.Status.WON:
        return f"{game.get_status_display()}."
    cards = ", ".join(f"card {card.id}" for card in winners)
    pot = f" The {POT} paid {dollars(game.pot_paid_cents)}." if game.pot_paid_cents else ""
    return f"Closed on call {len(game.calls)}. Prize: {dollars(game.prize_cents)} to {cards}.{pot}"


def _steps(game: TurboGame, log: list[tuple[datetime, int]]) -> Iterator[ReplayStep]:
    claims, calls = list(game.claims.select_related("card")), list[int]()
    yield from (_claim(claim, calls) for claim in claims if not claim.claimed_on)
    for number, (at, ball) in enumerate(log, start=1):
        calls.append(ball)
        yield _step("ball", at, f"Call {number}: {label(ball)}. Drawn by software.", calls)
        yield from (_claim(claim, calls) for claim in claims if claim.claimed_on == number)
    if game.ended_at:
        winners = [claim.card for claim in claims if claim.card]
        yield _step("close", game.ended_at, _ending(game, winners), calls, winners)


def turbo_replay_of(game_id: int) -> Replay:
    game = find(TurboGame.objects.select_related("session"), "such Turbo game", id=game_id)
    log, prize = _logged(game), game.prize_cents if game.ended_at else None
    return Replay(
        game_id=game.id,
        turbo=True,
        name=f"{NAME}, game {game.number}",
        colour="",
        status=game.status,
        session_id=game.session_id,
        session=game.session.name,
        business_date=game.session.business_date,
        indicators={},
        parts=[ReplayPart(id=PART, pattern="Any line", ways=list(LINES), prize_cents=prize)],
        steps=list(_steps(game, log)),
        agrees=[ball for _, ball in log] == game.calls,
    )
