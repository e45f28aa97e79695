"""A game told again from its logs, in the order in which things happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf

from games.models import CallEntry, Game, Part
from games.rules.faces import check_face
from games.rules.record import Entry, Record, build_record, describe, label, replay
from games.selectors.play import get_game
from hall.money import dollars
from reports.selectors.names import staff_names
from reports.shapes.audit import Replay, ReplayFace, ReplayPart, ReplayStep, StepKind
from verification.models import Claim, Closing, Dispute


@dataclass(frozen=True)
class _Event:
    turn: float
    at: datetime
    rank: tuple[float, int]  # Orders what happened in one instant: a claim, then its close.
    kind: StepKind
    actor_id: int | None
    words: str = ""
    line: CallEntry | None = None
    part: Part | None = None
    cards: Sequence[Claim | Dispute] = ()


def _card(card: Claim | Dispute) -> str:
    return "a face not read out" if card.face_number is None else f"face {card.face_number}"


def _ball_events(log: list[CallEntry]) -> Iterator[_Event]:
    turn = 0
    for line in log:
        turn += line.action == "call"
        kind: StepKind = "ball" if line.action == "call" else "correction"
        yield _Event(turn, line.at, (0, line.id), kind, line.actor_id, line=line)


def _claim_event(claim: Claim) -> _Event:
    verdict = {
        "valid": f"Valid: complete on call {claim.completed_on}.",
        "invalid": f"Not valid. {claim.reason}",
        "withdrawn": f"Withdrawn. {claim.reason}",
        "unchecked": "Not checked.",
    }[claim.status]
    manual = " Read back by hand." if claim.call_back else ""
    words = f"Bingo claimed on {_card(claim)}. {verdict.strip()}{manual}"
    rank = (claim.closing_id or (inf if claim.status in Claim.STANDING else 1), 0)
    return _Event(
        claim.turn, claim.at, rank, "claim", claim.actor_id, words, None, claim.part, [claim]
    )


def _closing_events(closing: Closing, log: list[CallEntry]) -> Iterator[_Event]:
    part, shares = closing.part, []
    winners: dict[int, Claim] = {}
    for purse in closing.purses.all():
        if purse.kind != "dispute":
            cards = {claim.id: claim for claim in purse.winners.all()}
            winners |= cards
            to = ", ".join(map(_card, cards.values())) or "nobody"
            shares.append(f"{purse.name}: {dollars(purse.amount_cents)} to {to}.")
    words = " ".join([f"{part.pattern} closed on call {closing.on_call}.", *shares])
    shown, rank = list(winners.values()), (closing.id, 1)
    yield _Event(
        closing.turn, closing.at, rank, "close", closing.actor_id, words, None, part, shown
    )
    if at := closing.undone_at:
        turn = max(closing.turn, sum(line.action == "call" and line.at < at for line in log))
        words = f"{part.pattern} was reopened: {closing.undo_reason}"
        yield _Event(turn, at, (closing.id, 2), "reconstruction", None, words, None, part, shown)


def _dispute_event(dispute: Dispute) -> _Event:
    ruling = f"Awarded {dollars(dispute.award_cents)}: {dispute.ruling}"
    words = f"Dispute: {dispute.account} {ruling if dispute.ruled_at else 'Not yet ruled on.'}"
    part, by = dispute.closing.part, dispute.opened_by_id
    return _Event(inf, dispute.at, (dispute.id, 0), "dispute", by, words, None, part, [dispute])


def _events(game: Game, log: list[CallEntry]) -> list[_Event]:
    claims = Claim.objects.filter(part__game=game, dispute=None).select_related("part")
    closings = Closing.objects.filter(part__game=game).select_related("part")
    disputes = Dispute.objects.filter(closing__part__game=game).select_related("closing__part")
    events = [*_ball_events(log), *map(_claim_event, claims), *map(_dispute_event, disputes)]
    for closing in closings.prefetch_related("purses__winners"):
        events += _closing_events(closing, log)
    return sorted(events, key=lambda event: (event.turn, event.at, event.rank))


def _ball_words(line: CallEntry, before: Record, after: Record) -> str:
    if line.action != "call":
        return f"Correction: {describe(line.entry)}"
    words = f"Call {len(before.calls) + 1}: {label(line.ball)}."
    if line.ball in after.dead:
        words = f"{label(line.ball)} came up, but was already called wild."
    elif after.wilds and not before.wilds:
        words += f" Wild: {', '.join(map(label, after.wilds))}."
    return words + " Entered late." * line.late + " Drawn by software." * line.by_software


def _faces(event: _Event, calls: Sequence[int]) -> Iterator[ReplayFace]:
    for card in event.cards:
        if card.squares and event.part:
            verdict = check_face(tuple(map(tuple, card.squares)), event.part.ways, calls)
            name = _card(card).capitalize()
            yield ReplayFace(
                label=name, squares=card.squares, way=verdict.way, missing=verdict.missing
            )


def _steps(game: Game, log: list[CallEntry], parts: list[Part]) -> Iterator[ReplayStep]:
    names, record = staff_names(), build_record([], None)
    entries: list[Entry] = []
    events = _events(game, log)
    for place, event in enumerate(events):
        words = event.words
        if event.line:
            entries.append(log[len(entries)].entry)
            before, record = record, build_record(replay(entries), game.wild_ball)
            words = _ball_words(event.line, before, record)
        # A ball belongs to the part that the next claim was for.
        part = next((each.part for each in events[place:] if each.part), None) or next(
            (each for each in parts if not each.closed_at), parts[-1]
        )
        calls = record.calls
        if event.kind == "dispute" and isinstance(dispute := event.cards[0], Dispute):
            calls = build_record(replay(entries, dispute.closing.turn), game.wild_ball).calls
        yield ReplayStep(
            kind=event.kind,
            at=event.at,
            by=names.get(event.actor_id or 0, ""),
            words=words,
            late=bool(event.line and event.line.late),
            calls=list(calls),
            part_id=part.id,
            faces=list(_faces(event, calls)),
        )


def replay_of(game_id: int) -> Replay:
    game = get_game(game_id)
    log, parts = list(game.log.all()), list(game.parts.all())
    plays = game.session.pot_plays.filter(pot__code__in=[*game.lucky_pots, ""])
    return Replay(
        game_id=game.id,
        name=game.name,
        colour=game.colour,
        status=game.status,
        session_id=game.session_id,
        session=game.session.name,
        business_date=game.session.business_date,
        indicators={play.plan.name: play.indicator for play in plays if play.indicator},
        parts=[ReplayPart.model_validate(part) for part in parts],
        steps=list(_steps(game, log, parts)),
        agrees=replay(line.entry for line in log) == game.drawn,
    )
