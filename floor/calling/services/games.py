"""These commands start games, and stop those that cannot be finished."""

import secrets

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from floor.calling.models import EquipmentCheck
from floor.calling.selectors.play import equipment_check_due, indicators_due
from floor.calling.selectors.prize_balls import prize_balls_due
from floor.calling.services.attendance import read_if_due
from floor.stage.services import announce, take_stage
from games.linking import require_link_allows
from games.models import Game, Part
from games.plans import sales_of
from games.rules.record import BALLS, label
from games.selectors.play import get_game
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON, MANAGER, PAYMASTER
from hall.staff.services.approvals import require_approval, require_role
from ledger.selectors import net_sales
from progressives.models import PotPlay
from progressives.rules.consolation import jackpot_and_consolation
from progressives.selectors.stakes import use_capped_consolation
from progressives.services import pot_play
from sales.till.selectors.attendance import players_paid_for
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session, require_open
from sessions.services.incidents import log_incident
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.rulings.services.doubts import notice_differences


@command("equipment.checked")
def check_equipment(
    *, actor: Staff | None, approver: Staff | None, session_id: int, player: str
) -> EquipmentCheck:
    session = require_open(get_session(session_id))
    if EquipmentCheck.objects.filter(session=session).exists():
        raise Refusal("already_checked", "The equipment has been checked for this session.")
    official = require_approval(
        actor=actor, approver=approver, roles=(CHAIRPERSON, PAYMASTER), of="The equipment check"
    )
    note(session_id=session_id)
    return EquipmentCheck.objects.create(
        session=session, at=clock.now(), caller=actor, official=official, player=player
    )


def require_equipment_checked(session: BingoSession) -> None:
    if equipment_check_due(session):
        raise Refusal("equipment_unchecked", "Check the blower and the 75 balls first.")


@command("indicator.drawn", urgent=True)
def draw_indicator(
    *, actor: Staff | None, session_id: int, pot: str, ball: int | None, correction: bool = False
) -> PotPlay:
    """Set a lucky-number pot's indicator, which is drawn once a session.

    After a game has been played for the pot, only a manager can correct it.
    """
    session = get_session(session_id)
    by_a_manager = correction and actor is not None and actor.holds(MANAGER)
    if not by_a_manager:
        require_open(session)
    play = find(session.pot_plays.all(), "such pot in this session", pot__code=pot)
    name, software = play.plan.name, session.rules.software_draw
    if not play.plan.lucky:
        raise Refusal("no_indicator", f"The {name} is won by its count, and has no indicator.")
    require_equipment_checked(session)
    if play.indicator and (software or not correction):
        raise Refusal("already_drawn", f"The {name} indicator has been drawn for this session.")
    played = [game for game in session.games.filter(turn__gt=0) if pot in game.lucky_pots]
    if played and not by_a_manager:
        message = f"Balls have been called for the {name}. Only a manager can correct it now."
        raise Refusal("already_played", message)
    if software != (ball is None):
        how = "The computer draws it." if software else "Enter the ball that the blower gives."
        raise BadInput.at("ball", how)
    note(session_id=session_id, pot=pot, was=play.indicator)
    was, play.indicator = play.indicator, ball or secrets.choice(BALLS)
    play.save()
    note(ball=play.indicator)
    if played and was:
        text = f"The {name} indicator was {label(play.indicator)}, not {label(was)}."
        log_incident(actor=actor, session_id=session_id, kind="late_correction", text=text)
        announce(session, text)
        for game in played:
            notice_differences(game)
    return play


def _lock_prizes(in_play: GameInPlay) -> None:
    sales = net_sales(in_play.session.id)
    players = players_paid_for(in_play.session)
    for part in in_play.parts:
        use_capped_consolation(part, in_play.plays)
        part.sales_cents = sales_of(in_play.game.products, sales)
        part.prize_cents = part.prize_plan.worth(sales_cents=part.sales_cents, attendance=players)
        part.price_second_bingo()
    for play in [
        *in_play.lucky_pots,
        *(in_play.plays[part.pot] for part in in_play.parts if part.pot),
    ]:
        pot_play.lock(play, sales)
    for part in in_play.parts:
        if jackpot := in_play.count_pot(part):
            jackpot.prize_cents, part.prize_cents = jackpot_and_consolation(
                jackpot.plan,
                in_play.session.rules,
                jackpot_cents=jackpot.prize_cents,
                consolation_cents=part.prize_cents or 0,
            )
            jackpot.save(update_fields=["prize_cents"])
    locked = ["frozen_prize", "sales_cents", "prize_cents", "second_bingo_cents"]
    Part.objects.bulk_update(in_play.parts, locked)
    note(prizes_cents=[part.prize_cents for part in in_play.parts])


def begin_play(in_play: GameInPlay) -> None:
    """Start play and lock the prizes. This does not save the game."""
    in_play.game.status, in_play.game.started_at = Game.Status.PLAYING, clock.now()
    read_if_due(in_play.session)
    _lock_prizes(in_play)


@command("game.started", urgent=True)
def start_game(*, actor: Staff | None, game_id: int) -> GameInPlay:
    """Start a game.

    A game with a pre-call starts twice. A reopened game resumes with the prizes that it had.
    """
    in_play = GameInPlay(get_game(game_id))
    game, session = in_play.game, require_open(in_play.session)
    if game.status not in Game.TO_COME:
        state = "is in play" if game.status in Game.IN_PLAY else "has been played"
        raise Refusal("already_started", f"{game.name} {state}.")
    require_link_allows(game, "start")
    take_stage(game)
    require_equipment_checked(session)
    if due := indicators_due(in_play):
        raise Refusal("indicator_needed", f"Draw the {due[0].plan.name} indicator first.")
    if undrawn := prize_balls_due(in_play):
        raise Refusal("prize_ball_needed", f"Draw the {undrawn[0].name} first.")
    if game.status == Game.Status.REOPENED:
        game.status = Game.Status.PLAYING
    elif game.precall_balls and game.status == Game.Status.WAITING:
        game.status = Game.Status.PRECALL
    else:
        passed = session.games.filter(position__lt=game.position, status__in=Game.TO_COME)
        note(out_of_order=passed.exists())
        if game.status == Game.Status.SUSPENDED:
            game.ball_due = session.rules.ball_after_precall and bool(game.to_come)
            game.ask_due = not game.ball_due
        begin_play(in_play)
    game.save()
    note(session_id=session.id, game=game.id, name=game.name, status=game.status)
    return in_play


def give_up(actor: Staff | None, game: Game) -> None:
    """Skip an unplayed game, or abandon an unfinished one. Its pot stays as it is."""
    require_link_allows(game, "give_up")
    for claim in GameInPlay(game).standing if game.status == Game.Status.PLAYING else []:
        if claim.status == Claim.Status.VALID:
            text = f"{game.name} was abandoned with a valid bingo on face {claim.face_number}."
            log_incident(actor=actor, session_id=game.session_id, kind="bingo_unpaid", text=text)
        claim.status, claim.reason = Claim.Status.WITHDRAWN, "The game was abandoned."
        claim.save()
    unplayed = game.status == Game.Status.WAITING
    game.status = Game.Status.SKIPPED if unplayed else Game.Status.ABANDONED
    game.ended_at, game.showing, game.auto_call_seconds = clock.now(), None, None
    game.save()


@command("game.abandoned", urgent=True)
def abandon_game(*, actor: Staff, approver: Staff | None, game_id: int, reason: str) -> GameInPlay:
    game = get_game(game_id)
    if game.status not in Game.UNFINISHED:
        raise Refusal("not_in_play", f"{game.name} is already over.")
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="Giving up a game")
    give_up(actor, game)
    text = f"{game.name} was {game.status}: {reason}"
    log_incident(actor=actor, session_id=game.session_id, kind="game_abandoned", text=text)
    note(game=game.id, status=game.status)
    return GameInPlay(game)
