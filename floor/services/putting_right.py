"""Reopening a part that was closed in error, and changing a game's paper."""

from collections.abc import Collection

from floor.services.announcements import announce
from floor.services.balls import apply_correction
from floor.services.games import put_on_stage
from games.models import Game, Part
from games.rules.record import Entry, describe
from games.selectors.paper import perm_named
from games.selectors.play import game_in_play, get_game
from hall.errors import Refusal, find
from hall.models import Staff
from hall.roles import MANAGER
from hall.runner import command, note
from hall.services.approvals import require_role
from sessions.services.incidents import log_incident
from verification.selectors.disputes import get_closing
from verification.selectors.hindsight import true_winners
from verification.selectors.table import Table
from verification.services.undoing import require_pots_at_hand, undo_closing


def _require_no_bingo(table: Table) -> None:
    if table.standing:
        raise Refusal("claim_open", "A bingo is being checked. Close or withdraw it first.")


def _reopen(game: Game, part: Part) -> None:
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


@command("part.reconstructed", urgent=True)
def reconstruct_part(
    *,
    actor: Staff,
    approver: Staff | None,
    closing_id: int,
    reason: str,
    correction: Entry | None = None,
    bad_claim_ids: Collection[int] = (),
) -> Table:
    """Play goes on from the record, and the true winner gets the whole prize.

    The wrong prize is undone at once. If another game is in play, this one follows it.
    """
    closing = get_closing(closing_id)
    part, table = closing.part, Table(closing.part.game)
    game = table.game
    if closing.undone_at:
        raise Refusal("reopened", "That part has already been reopened.")
    if not table.session.is_open:
        raise Refusal("too_late_to_reconstruct", "Its session is over. Open a dispute instead.")
    require_pots_at_hand(table, closing)
    _require_no_bingo(table)
    if correction:
        apply_correction(table, correction)
    closings = list(part.closings.filter(undone_at=None, id__gte=closing.id).order_by("-id"))
    for winner in (
        claim for each in closings for claim in true_winners(table, each, bad_claim_ids)
    ):
        raise Refusal(
            "part_stands",
            f"Face {winner.face_number} is still a valid winner, so the part stands. "
            "Nothing was changed. Log an incident, or open a dispute for another player.",
        )
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="A reconstruction")
    for each in closings:
        undo_closing(table, each, reason)
    part.carry_on, part.closed_at = closing.carry_on, None
    part.won_at = part.won_at if closing.carry_on else None
    part.save()
    _reopen(game, part)
    corrected = f" {describe(correction)}" if correction else ""
    text = f"{game.name}, {part.pattern} was reopened: {reason}{corrected}"
    log_incident(actor=actor, session_id=game.session_id, kind="reconstruction", text=text)
    note(closing=closing_id, bad_claim_ids=list(bad_claim_ids))
    return Table(game)


@command("game.paper_changed", urgent=True)
def change_paper(
    *,
    actor: Staff,
    approver: Staff | None,
    game_id: int,
    product: str | None,
    perm: str,
    colour: str | None,
    reason: str,
) -> Table:
    """For this session alone: the game is verified on the paper that really went out."""
    table = Table(get_game(game_id))
    game, new = table.game, perm_named(perm)
    if game.status not in (*Game.TO_COME, *Game.IN_PLAY):
        raise Refusal("not_in_play", f"{game.name} is over, so its paper cannot be changed.")
    if any(claim.squares for claim in table.standing):
        _require_no_bingo(table)
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="Changing a game's paper")
    papers = game.papers.all()
    changed = [find(papers, "such paper in this game", product=product)] if product else papers
    papers.filter(id__in=[paper.id for paper in changed]).update(perm=new)
    game.dual = not game.papers.filter(perm__dual=False).exists()
    game.colour = colour or game.colour
    game.save()
    names = ", ".join(paper.product_name for paper in changed)
    text = f"{game.name} ({names}) is now played on {game.colour} {new.name} paper: {reason}"
    log_incident(actor=actor, session_id=game.session_id, kind="paper_changed", text=text)
    note(game=game_id, product=product, perm=perm, colour=game.colour)
    return table
