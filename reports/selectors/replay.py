"""This module tells a game again from its logs, in the order in which things happened."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf

from core.money import dollars
from core.words import listed
from floor.camera.selectors import stills_by_line
from floor.live.selectors.board import Board
from games.models import CallEntry, Game, Part
from games.rules.record import Calling, Entry, Record, describe, label, replay
from games.selectors.play import get_game
from hall.details.selectors.past_names import past_staff_names
from links.live.rules.rulings import outcome
from links.live.selectors import rooms_of
from reports.shapes.audit import Replay, ReplayFace, ReplayPart, ReplayStep, StepKind
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import announcement_of, verdict_on
from verification.disputes.models import Dispute
from verification.rulings.selectors.hindsight import is_played_again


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


def _as_claim(card: Claim | Dispute) -> Claim:
    return card if isinstance(card, Claim) else card.as_claim()


def _card(card: Claim | Dispute) -> str:
    numbers = [str(number) for number in _as_claim(card).face_numbers]
    if not numbers:
        return "a face not read out"
    return f"faces {listed(numbers)}" if len(numbers) > 1 else f"face {numbers[0]}"


def _ball_events(log: list[CallEntry]) -> Iterator[_Event]:
    turn = 0
    for line in log:
        turn += line.action == "call"
        kind: StepKind = "ball" if line.action == "call" else "correction"
        yield _Event(turn, line.at, (0, line.id), kind, line.actor_id, line=line)


def _verdict(claim: Claim) -> str:
    """Return the words for the last verdict that a claim was given."""
    return {
        "valid": f"Valid: complete on call {claim.completed_on}.",
        "invalid": f"Not valid. {claim.reason}",
        "withdrawn": f"Withdrawn. {claim.reason}",
        "unchecked": "Not checked.",
    }[claim.status].strip()


def _verdict_at_the_close(claim: Claim, closing: Closing, completed_on: int | None) -> str:
    """Return the verdict that the room heard, though a new ruling has since changed it."""
    if any(claim.id in each["claims"] for each in closing.as_announced["sums"]):
        return f"Valid: complete on call {completed_on}."
    if claim.status == Claim.Status.VALID:
        return "Not valid, as the record stood."
    return _verdict(claim)


def _claim_event(claim: Claim) -> _Event:
    words = f"Bingo claimed on {_card(claim)}."
    if claim.call_back:
        words += " Read back by hand."
    rank = (claim.closing_id or (inf if claim.status in Claim.STANDING else 1), 0)
    return _Event(
        claim.turn, claim.at, rank, "claim", claim.actor_id, words, None, claim.part, [claim]
    )


def _closing_events(closing: Closing, log: list[CallEntry]) -> Iterator[_Event]:
    """Yield the close as the room heard it, and then each new ruling in its turn."""
    part, heard = closing.part, closing.as_announced or announcement_of(closing)
    claims, shares = {claim.id: claim for claim in closing.claims.all()}, []
    winners: dict[int, Claim] = {}
    for each in heard["sums"]:
        winners |= {claim: claims[claim] for claim in each["claims"]}
        to = ", ".join(_card(claims[claim]) for claim in each["claims"]) or "nobody"
        shares.append(f"{each['name']}: {dollars(each['cents'])} to {to}.")
    words = " ".join([f"{part.pattern} closed on call {heard['on_call']}.", *shares])
    shown, rank = list(winners.values()), (closing.id, 1)
    yield _Event(
        closing.turn, closing.at, rank, "close", closing.actor_id, words, None, part, shown
    )
    rulings: list[tuple[datetime, int | None, str]] = [
        (each.at, each.actor_id, f"New ruling on {part.pattern}: {each.outcome}")
        for each in closing.rejudgements.all()
    ]
    if closing.undone_at:
        # The ruling that set the close aside is told as that, and not twice.
        fate = "reopened" if is_played_again(closing) else "left with no winner"
        words = f"{part.pattern} was {fate}: {closing.undo_reason}"
        rulings[-1:] = [(closing.undone_at, rulings[-1][1] if rulings else None, words)]
    for at, by, words in rulings:
        turn = max(closing.turn, sum(line.action == "call" and line.at < at for line in log))
        yield _Event(turn, at, (closing.id, 2), "reconstruction", by, words, None, part, shown)


def _dispute_event(dispute: Dispute) -> _Event:
    ruling = f"Awarded {dollars(dispute.award_cents)}: {dispute.ruling}"
    words = f"Dispute: {dispute.account} {ruling if dispute.ruled_at else 'Not yet ruled on.'}"
    part, by = dispute.closing.part, dispute.opened_by_id
    return _Event(inf, dispute.at, (dispute.id, 0), "dispute", by, words, None, part, [dispute])


def _events(game: Game, log: list[CallEntry]) -> list[_Event]:
    claims = Claim.objects.filter(part__game=game, dispute=None).select_related("part__game")
    closings = Closing.objects.filter(part__game=game).select_related("part")
    disputes = Dispute.objects.filter(closing__part__game=game).select_related(
        "closing__part__game"
    )
    events = [*_ball_events(log), *map(_claim_event, claims), *map(_dispute_event, disputes)]
    for closing in closings.prefetch_related(
        "purses__winners", "claims__part__game", "rejudgements"
    ):
        events += _closing_events(closing, log)
    return sorted(events, key=lambda event: (event.turn, event.at, event.rank))


def _ball_words(line: CallEntry, before: Record, after: Record, calling: Calling) -> str:
    if line.action != "call":
        return f"Correction: {describe(line.entry)}"
    words = f"Call {len(before.calls) + 1}: {label(line.ball)}."
    if line.ball in after.dead:
        words = f"{label(line.ball)} came up, but {calling.why_dead(line.ball, after.calls)}."
    elif after.wilds and not before.wilds:
        words += f" Wild: {', '.join(map(label, after.wilds))}."
    elif news := calling.news(line.ball, after):
        words += f" {news}"
    if line.late:
        words += " Entered late."
    return f"{words} Drawn by software." if line.by_software else words


def _faces(cards: Iterable[Claim | Dispute], calls: Sequence[int]) -> Iterator[ReplayFace]:
    for claim in map(_as_claim, cards):
        for face in claim.faces:
            verdict = claim.part.check_face(face.squares, calls)
            yield ReplayFace(
                label=f"Face {face.face_number}",
                squares=face.squares,
                way=verdict.way,
                missing=verdict.missing,
            )


@dataclass
class _Heard:
    """This follows a claim through the replay.

    A claim stores only its last verdict, so the earlier ones are worked out from its face.
    """

    claim: Claim
    step: ReplayStep
    at_first: int | None  # The call that it completed on, by the record as it then stood.
    now: int | None
    rejudged_in: ReplayStep | None = None
    closed: bool = False

    def change_to(self, now: int | None) -> str:
        face, was, self.now = _card(self.claim).capitalize(), self.now, now
        if now is None:
            return f"{face} is no longer a bingo."
        if was is None:
            return f"{face} is a bingo after all, complete on call {now}."
        return f"{face} was complete on call {now}, not {was}."

    def tell_verdict(self) -> None:
        closing = self.claim.closing
        if self.rejudged_in is None and closing and closing.as_announced:
            self.step.words += f" {_verdict_at_the_close(self.claim, closing, self.at_first)}"
            return
        if self.rejudged_in is None:
            self.step.words += f" {_verdict(self.claim)}"
            return
        then = f"complete on call {self.at_first}" if self.at_first is not None else "not a bingo"
        self.step.words += f" As the record stood, it was {then}."
        self.rejudged_in.words += f" Verdict on {_card(self.claim)}: {_verdict(self.claim)}"


class _Telling:
    """This turns events into steps, keeping the record of balls as it stood at each one."""

    def __init__(self, game: Game) -> None:
        self.calling = game.calling
        self.entries: list[Entry] = []
        self.heard: list[_Heard] = []

    def record(self, through_turn: int | None = None) -> Record:
        return self.calling.record(replay(self.entries, through_turn))

    def _completed_on(self, claim: Claim) -> int | None:
        if not claim.squares or claim.status == Claim.Status.WITHDRAWN:
            return None
        calls = self.record(claim.turn).calls
        return verdict_on(claim, calls).completed_on

    def _correct(self, turn: float, step: ReplayStep) -> None:
        """Tell what a correction did to each claim. Only one that is still open is judged again."""
        for each in self.heard:
            if (now := self._completed_on(each.claim)) != each.now:
                step.words += f" {each.change_to(now)}"
                if each.claim.turn == turn and not each.closed:
                    each.rejudged_in = step
                    step.faces += _faces([each.claim], step.calls)

    def tell(self, event: _Event, by: str, part: Part) -> ReplayStep:
        words, card = event.words, event.cards[0] if event.cards else None
        if event.line:
            before = self.record()
            self.entries.append(event.line.entry)
            words = _ball_words(event.line, before, self.record(), self.calling)
        calls = self.record(card.closing.turn if isinstance(card, Dispute) else None).calls
        step = ReplayStep(
            kind=event.kind,
            at=event.at,
            by=by,
            words=words,
            late=bool(event.line and event.line.late),
            calls=list(calls),
            free=sorted(self.calling.free_by_call(calls)),
            part_id=part.id,
            faces=list(_faces(event.cards, calls)),
        )
        if event.kind == "claim" and isinstance(card, Claim):
            completed_on = self._completed_on(card)
            self.heard.append(_Heard(card, step, completed_on, completed_on))
        elif event.kind == "correction":
            self._correct(event.turn, step)
        elif event.kind == "close":
            for each in self.heard:
                each.closed |= each.claim.part_id == part.id
        return step


def _steps(game: Game, log: list[CallEntry], parts: list[Part]) -> list[ReplayStep]:
    names = past_staff_names().all_at_entry(game.session.closing_entry_number)
    events, telling = _events(game, log), _Telling(game)
    still_open = next((each for each in parts if not each.closed_at), parts[-1])
    stills, steps = stills_by_line(log), []
    for place, event in enumerate(events):
        # A ball belongs to the part that the next claim was for.
        part = next((each.part for each in events[place:] if each.part), still_open)
        steps.append(telling.tell(event, names.get(event.actor_id or 0, ""), part))
        if event.line and event.line.id in stills:
            steps[-1].still_url = stills[event.line.id].url
    for each in telling.heard:
        each.tell_verdict()
    return [*steps, *_link_steps(game, steps[-1])] if game.link and steps else steps


def _link_steps(game: Game, last: ReplayStep) -> Iterator[ReplayStep]:
    """End a linked game with who called it, and how the link's prizes stand."""
    for room in rooms_of(Board(game.session)):
        if room.game_id == game.id:
            words = f"Played with {room.link}, hosted by {room.host}. {outcome(room)}"
            yield ReplayStep(
                kind="close",
                at=last.at,
                by="",
                words=words,
                late=False,
                calls=last.calls,
                free=last.free,
                part_id=last.part_id,
                faces=[],
            )


def replay_of(game_id: int) -> Replay:
    game = get_game(game_id)
    log, parts = list(game.log.all()), list(game.parts.all())
    plays = game.session.pot_plays.filter(pot__code__in=[*game.lucky_pots, ""])
    return Replay(
        game_id=game.id,
        turbo=False,
        name=game.name,
        colour=game.colour,
        status=game.status,
        session_id=game.session_id,
        session=game.session.name,
        business_date=game.session.business_date,
        bonus_balls=[each.brief(game.gold_balls) for each in game.bonus_plans],
        super_ball=game.super_ball,
        indicators={play.plan.name: play.indicator for play in plays if play.indicator},
        parts=[ReplayPart.model_validate(part) for part in parts],
        steps=_steps(game, log, parts),
        agrees=replay((line.entry for line in log), game.turn if game.link else None) == game.drawn,
    )
