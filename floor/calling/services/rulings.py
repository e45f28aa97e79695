"""These commands record bad cards, and apply a game's new ruling to its prizes, pots and play."""

from collections.abc import Collection

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.words import listed
from floor.calling.services.balls import apply_correction
from floor.calling.services.side_prizes import take_down_if_cancelled
from floor.stage.services import announce, put_on_stage
from games.models import Game, Part
from games.rules.record import Entry, describe
from games.selectors.play import game_in_play, get_game
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from sessions.services.incidents import log_incident
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import get_claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services.claims import rework_claims
from verification.disputes.selectors import get_closing
from verification.prizes.rules.awards import Stage
from verification.rulings.selectors.ruling_words import describe_ruling
from verification.rulings.selectors.rulings import NewRuling
from verification.rulings.services.doubts import notice_differences
from verification.rulings.services.rulings import book_ruling


@command("card.found_bad", urgent=True)
def record_bad_card(
    *,
    actor: Staff,
    approver: Staff | None,
    claim_id: int,
    reason: str,
    bad: bool = True,
    face_number: int | None = None,
) -> Game:
    """Record that a card wins nothing in its game. `bad=False` takes back a mistaken finding.

    On a claim of several faces, `face_number` says which is bad. Without it they all are.
    """
    claim = get_claim(claim_id)
    game = get_game(claim.part.game_id)
    if claim.bad_card == bad:
        state = "has already been" if bad else "has not been"
        raise Refusal("card_unchanged", f"That card {state} recorded as bad.")
    if claim.status == Claim.Status.WITHDRAWN or not (claim.squares or claim.closing_id):
        raise Refusal("not_a_winner", "No card stands on that claim.")
    if face_number is not None and face_number not in claim.face_numbers:
        raise BadInput.at("face_number", f"Face {face_number} is not on that claim.")
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="A ruling on a card")
    named = claim.bad_face if face_number is None else face_number
    faces = listed([str(each) for each in claim.face_numbers if named in (None, each)])
    claim.bad_card, claim.bad_face = bad, face_number if bad else None
    claim.save(update_fields=["bad_card", "bad_face"])
    _rework_open_claims(game)
    notice_differences(game)
    card = f"face {faces}" if faces else "a card"
    text = f"{game.name}: {card} was found to be {'bad' if bad else 'good after all'}: {reason}"
    log_incident(actor=actor, session_id=game.session_id, kind="bad_card", text=text)
    note(game=game.id, claim=claim_id, face=claim.face_number, bad=bad)
    return game


@command("ruling.applied", urgent=True)
def apply_ruling(
    *,
    actor: Staff,
    approver: Staff | None,
    game_id: int,
    reason: str = "",
    version: str | None = None,
) -> GameInPlay:
    """Put every close of the game right. `version` is that of the ruling which the manager saw."""
    game = get_game(game_id)
    ruling = NewRuling(game)
    described = describe_ruling(ruling)
    if not described.closes:
        raise Refusal("no_new_ruling", f"Every prize of {game.name} stands as it is.")
    if version not in (None, described.version):
        raise Refusal("ruling_changed", "The ruling has changed since. Read it again first.")
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="A new ruling")
    _apply(actor, ruling, reason or f"{game.name} was judged again.")
    sentences = [reason, *(each.why for each in described.closes), *described.effects]
    text = f"{game.name} was judged again. {' '.join(filter(None, sentences))}"
    log_incident(actor=actor, session_id=game.session_id, kind="new_ruling", text=text)
    note(game=game_id, closings=[each.closing_id for each in described.closes])
    return GameInPlay(get_game(game_id))


@command("part.reconstructed", urgent=True)
def reconstruct_part(
    *,
    actor: Staff,
    approver: Staff | None,
    closing_id: int,
    reason: str,
    correction: Entry | None = None,
    bad_claim_ids: Collection[int] = (),
) -> GameInPlay:
    """Mend the record and apply the new ruling in one step, if that reopens this part."""
    closing = get_closing(closing_id)
    part, in_play = closing.part, GameInPlay(get_game(closing.part.game_id))
    game = in_play.game
    if closing.undone_at:
        raise Refusal("reopened", "That part has already been reopened.")
    if not NewRuling(game).can_replay(part):
        raise Refusal(
            "too_late_to_reconstruct",
            "Its session is over, or a later one has played for its pot, so it is not played "
            "again. Correct the ball or record the bad card, and apply the new ruling.",
        )
    if in_play.standing:
        raise Refusal("claim_open", "A bingo is being checked. Close or withdraw it first.")
    Claim.objects.filter(part__game=game, id__in=bad_claim_ids).update(bad_card=True)
    if correction:
        apply_correction(in_play, correction)
    ruling = NewRuling(game)
    _require_no_winner(ruling, closing)
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="A reconstruction")
    _apply(actor, ruling, reason)
    corrected = f" {describe(correction)}" if correction else ""
    text = f"{game.name}, {part.pattern} was reopened: {reason}{corrected}"
    log_incident(actor=actor, session_id=game.session_id, kind="reconstruction", text=text)
    note(closing=closing_id, bad_claim_ids=list(bad_claim_ids))
    return GameInPlay(get_game(game.id))


def _require_no_winner(ruling: NewRuling, closing: Closing) -> None:
    judgement = ruling.judgement
    if judgement.stages[closing.part_id] != "closed" and not judgement.stands(closing.id):
        return
    winners = [ruling.evidence.claims[each] for each in judgement.winners]
    face = next(each.face_number for each in winners if each.part_id == closing.part_id)
    who = "A dispute's player" if face is None else f"Face {face}"
    raise Refusal(
        "part_stands",
        f"{who} is still a valid winner, so the part stands. Nothing was changed. "
        "To have its prizes judged again, fix the miscall or record the bad card.",
    )


def _apply(actor: Staff, ruling: NewRuling, reason: str) -> None:
    game, stages = ruling.in_play.game, ruling.new_stages
    book_ruling(actor=actor, ruling=ruling, reason=reason)
    for part, stage in stages.items():
        _set_stage(part, stage)
    if reopened := [part for part, stage in stages.items() if stage != "closed"]:
        _reopen(game, reopened[0])
    elif stages:
        _play_past(ruling.in_play)
    _rework_open_claims(game)
    notice_differences(game)
    take_down_if_cancelled(game.session)
    # A lucky-number pot that has come back may be due to a winner of another game.
    for other in game.session.games.exclude(id=game.id).filter(turn__gt=0):
        if set(other.lucky_pots) & set(game.lucky_pots):
            notice_differences(get_game(other.id))


def _set_stage(part: Part, stage: Stage) -> None:
    now, closed = clock.now(), stage == "closed"
    part.carry_on, part.closed_at = "" if closed else stage, now if closed else None
    part.won_at = (part.won_at or now) if stage else None
    part.save()
    if closed:
        part.claims.filter(closing=None).exclude(status=Claim.Status.WITHDRAWN).update(
            status=Claim.Status.WITHDRAWN, reason="A new ruling gave the part to an earlier bingo."
        )


def _reopen(game: Game, part: Part) -> None:
    """Put the game back in play. If another game is in play, this one follows it."""
    if game_in_play() in (None, game):
        game.status = Game.Status.PLAYING
        put_on_stage(game)
    else:
        game.status = Game.Status.REOPENED
        paper = f"{game.colour} paper" if game.colour else "paper for it"
        announce(game.session, f"{game.name}, {part.pattern} is open again. Keep your {paper}.")
    game.ended_at, game.auto_call_seconds = None, None
    game.asks, game.ask_due, game.ball_due = 0, True, False
    game.save()


def _play_past(in_play: GameInPlay) -> None:
    """Move play on, because the part being played turns out to have been won already."""
    game = in_play.game
    if not GameInPlay(game).standing:
        game.asks, game.sealed = 0, False
    game.auto_call_seconds = None
    if not in_play.open_parts:
        if game.status == Game.Status.REOPENED:
            announce(game.session, f"{game.name} will not be played again after all.")
        game.status, game.showing, game.ask_due = Game.Status.FINISHED, None, False
        game.ended_at = game.ended_at or clock.now()
    game.save()


def _rework_open_claims(game: Game) -> None:
    if game.status == Game.Status.PLAYING:
        rework_claims(GameInPlay(game))
        game.save()
