"""These commands record tray counts and Ball Verification Sheets, for when screens are in doubt."""

from datetime import timedelta

from django.db.models import Max

from core import clock
from core.commands import command, note
from core.errors import Refusal, find
from floor.calling.models import BallSheet, TrayCount
from floor.calling.selectors.ball_sheets import games_on
from games.linking import require_link_allows
from games.models import CallEntry, Game
from games.selectors.play import balls_due_in_tray, get_game
from hall.staff.models import Staff
from sessions.selectors.sessions import get_session, require_open
from sessions.services.incidents import log_incident


@command("tray.counted", urgent=True)
def count_tray(*, actor: Staff | None, game_id: int, in_tray: int, witness: str) -> TrayCount:
    """Record a count of the tray. If it differs, play waits until the record matches the tray."""
    game = get_game(game_id)
    if game.status not in Game.IN_PLAY:
        raise Refusal("not_in_play", f"{game.name} is not in play.")
    require_link_allows(game, "count_tray")
    if game.session.rules.software_draw:
        raise Refusal("software_draw", "The computer draws these balls, so there is no tray.")
    on_board = balls_due_in_tray(game)
    game.tray_balls = None if in_tray == on_board else in_tray
    game.save()
    if game.tray_balls is not None:
        text = f"{game.name}: the tray held {in_tray} balls, and the board showed {on_board}."
        log_incident(actor=actor, session_id=game.session_id, kind="tray_count", text=text)
    note(session_id=game.session_id, game=game_id, in_tray=in_tray, on_board=on_board)
    return game.tray_counts.create(
        at=clock.now(), actor=actor, witness=witness, in_tray=in_tray, on_board=on_board
    )


def _last_entry() -> int:
    return CallEntry.objects.values_list("id", flat=True).last() or 0


@command("ball_sheet.started", urgent=True)
def start_ball_sheet(*, actor: Staff | None, session_id: int, witness: str) -> BallSheet:
    """Start a sheet, or name the volunteer of one that the camera's failure started."""
    session = get_session(session_id)
    unsigned = session.ball_sheets.filter(signed_at=None).first()
    if unsigned and not unsigned.witness:
        unsigned.witness = witness
        unsigned.save()
        note(session_id=session_id, sheet=unsigned.id)
        return unsigned
    require_open(session)
    if unsigned:
        raise Refusal("sheet_open", f"{unsigned.witness} is keeping a sheet. Sign that one first.")
    text = "The video or sound failed, and a Ball Verification Sheet was started."
    log_incident(actor=actor, session_id=session_id, kind="equipment", text=text)
    return session.ball_sheets.create(
        witness=witness, started_at=clock.now(), after_entry=_last_entry()
    )


@command("ball_sheet.started", urgent=True)
def start_sheet_for_lost_picture(*, actor: Staff, session_id: int, seconds: int) -> BallSheet:
    """Start a sheet from the moment that the picture stopped, with no volunteer named yet."""
    session = require_open(get_session(session_id))
    if session.ball_sheets.filter(signed_at=None).exists():
        raise Refusal("sheet_open", "A Ball Verification Sheet is already being kept.")
    # It does not reach back into a sheet that has been signed.
    last = session.ball_sheets.aggregate(signed_at=Max("signed_at"), entry=Max("last_entry"))
    stopped_at = clock.now() - timedelta(seconds=seconds)
    before = CallEntry.objects.filter(at__lt=stopped_at).values_list("id", flat=True).last()
    text = "The ball camera's picture stopped, and a Ball Verification Sheet was started."
    log_incident(actor=actor, session_id=session_id, kind="equipment", text=text)
    return session.ball_sheets.create(
        started_at=max(stopped_at, last["signed_at"] or stopped_at),
        after_entry=max(before or 0, last["entry"] or 0),
    )


@command("ball_sheet.signed", urgent=True)
def sign_ball_sheet(*, actor: Staff, sheet_id: int) -> BallSheet:
    """Record that the caller has certified the sheet, which ends it."""
    sheet = find(BallSheet.objects.all(), "such sheet", id=sheet_id)
    if sheet.signed_at:
        raise Refusal("already_signed", "That sheet has been signed.")
    if not sheet.witness and any(game.balls for game in games_on(sheet)):
        raise Refusal("no_witness", "Name the volunteer who kept this sheet, and then sign it.")
    sheet.last_entry, sheet.signed_at, sheet.signed_by = _last_entry(), clock.now(), actor
    sheet.save()
    note(session_id=sheet.session_id, sheet=sheet_id)
    return sheet
