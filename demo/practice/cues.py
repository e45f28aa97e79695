"""This module words a learner's cues: the blower, the checker, customers and winners."""

from collections import Counter

from core.money import dollars
from demo.practice.presence import Station
from demo.practice.shift import Shift
from demo.practice.ticket_cues import at_break_opens, at_raffles
from demo.robots.blower import balls_to_come, indicator_ball, prize_ball
from demo.robots.caller import game_in_hand
from demo.robots.halls.team import robot_links, robots_in
from demo.robots.orders import Shelf, make_order, second_order, shelf_of
from demo.robots.paymaster import BY_CHEQUE_CENTS, WINNER, next_cheque
from demo.robots.runner import FLOOR_PAPER
from demo.robots.side_prizes import entry_for
from demo.robots.witness import Order, Shout
from demo.shapes import Panel, PracticeCue, RobotHall
from floor.calling.selectors.play import equipment_check_due, indicators_due
from floor.calling.selectors.prize_balls import prize_balls_due
from floor.stage.selectors import session_on_stage, the_stage
from games.models import Game
from hall.staff.credentials import PRACTICE_PIN
from hall.staff.models import Staff
from links.halls import HOST
from links.play.models import LinkedGame
from links.play.selectors import game_state
from sales.till.models.floor_sales import FloorReport
from sales.till.models.sales import Sale
from sessions.models import BingoSession
from verification.claims.selectors.game_in_play import GameInPlay
from verification.prizes.models.prizes import Hold, Prize
from verification.side_prizes.selectors import SidePrizes

VOID_IT = "Void it."
MOST_EXTRAS = 2
MOST_SHOUTS = 3


def panel_for(shift: Shift, learner: Staff, station: Station) -> Panel:
    session = session_on_stage(the_stage())
    in_play = game_in_hand(session) if session else None
    cue: PracticeCue | None
    if station == "office":
        cue = None
    elif station == "payouts":
        cue = _at_payouts()
    elif station == "break-opens":
        cue = at_break_opens(shift.crew.cast, learner)
    elif station == "raffles" and session:
        cue = at_raffles(shift.crew.cast, session)
    elif session is None or in_play is None:
        note = "" if station == "console" else "Count your drawer. "
        cue = PracticeCue(
            heading="The program is over", note=f"{note}The next session opens at the close."
        )
    elif station == "console":
        cue = _at_console(shift, in_play)
    else:
        cue = (_at_till if station == "till" else _on_floor)(shift, learner, session)
    if station == "console" and session and cue and cue.kind != "shout":
        told = [cue.note, *_about_side_prizes(shift, session)]
        cue = cue.model_copy(update={"note": " ".join(filter(None, told))})
    return Panel(
        pace=shift.presence.pace, robots=_robots(shift, in_play), cue=cue, halls=_halls(shift)
    )


def _halls(shift: Shift) -> list[RobotHall]:
    latest = LinkedGame.objects.filter(link__in=robot_links()).select_related("link").last()
    return [
        RobotHall(
            link_id=hall.link_id,
            number=hall.number,
            name=hall.name,
            is_host=hall.number == HOST,
            connected=not shift.halls.is_cut(hall.link, hall.number),
        )
        for hall in (robots_in(latest.link) if latest else ())
    ]


def _about_side_prizes(shift: Shift, session: BingoSession) -> list[str]:
    """Return what the room can tell the caller about the next side prize to be entered."""
    if waiting := SidePrizes(session).waiting:
        earned = waiting[0]
        entry, title = entry_for(shift.crew.cast, earned), earned.plan.title
        if entry.neighbours is not None:
            return [f"{title}: the winner has {entry.neighbours or 'nobody'} beside them."]
        if entry.amount_cents:
            return [f"{title}: the winner picks {dollars(entry.amount_cents)}, before {WINNER}."]
    return []


def _robots(shift: Shift, in_play: GameInPlay | None) -> str:
    if shift.trouble:
        return shift.trouble
    if shift.presence.pace == "off":
        return "The robots are resting"
    if the_stage().paused_at:
        return "The hall is paused"
    if in_play is None:
        return "The program is over, and the session can be closed"
    return "A person is calling" if shift.person_is_calling() else "A robot is calling"


def _at_console(shift: Shift, in_play: GameInPlay) -> PracticeCue:
    game, cast = in_play.game, shift.crew.cast
    if game.status in Game.TO_COME:
        return _before_a_game(shift, in_play)
    shouts = shift.crew.crowd.shouts(in_play)
    cardless = sum(not claim.squares for claim in in_play.standing)
    if shouts and (cardless or not game.sealed):
        return _shouting(in_play, shouts, unheard=len(shouts) - cardless)
    if cardless:
        return PracticeCue(heading="The checker finds no card", note="Withdraw the shout.")
    if in_play.standing:
        shown = {claim.face_number for claim in in_play.standing}
        cards = [card for card in shift.crew.crowd.room(game).cards if card.face_number in shown]
        said = [_read_out(card, in_play) for card in cards[-MOST_SHOUTS:]]
        return PracticeCue(heading="No other hands are up", items=said)
    if game.link and (cue := _on_the_link(game)):
        return cue
    if in_play.step == "ask":
        return PracticeCue(heading="No hands are up", note="Ask the room, then call on.")
    if in_play.session.rules.software_draw:
        return PracticeCue(heading="The computer draws the balls", note="Listen for a bingo.")
    ball = game.showing or next(iter(balls_to_come(cast, game)), None)
    return PracticeCue(heading="The blower gives" if ball else "The blower is empty", ball=ball)


def _on_the_link(game: Game) -> PracticeCue | None:
    """Return the cue while the link has the next step, and this hall's blower must wait."""
    state = game_state(game.id)
    if state.step == "no_bingo":
        return PracticeCue(heading="No hands are up", note="Tell the link that there is no bingo.")
    if state.step == "own" and (state.own_blower or game.ask_due):
        return None
    return PracticeCue(heading="The room is listening", note=state.words)


def _before_a_game(shift: Shift, in_play: GameInPlay) -> PracticeCue:
    if equipment_check_due(in_play.session):
        note = f"The witness is {WINNER}. The chairperson's PIN is {PRACTICE_PIN}."
        return PracticeCue(heading="All 75 balls are in the blower", note=note)
    from_blower = not in_play.session.rules.software_draw
    if from_blower and (plays := indicators_due(in_play)):
        play = plays[0]
        ball = indicator_ball(shift.crew.cast, in_play.session.id, play.plan.code)
        return PracticeCue(
            heading=f"For the {play.plan.name} indicator, the blower gives", ball=ball
        )
    if from_blower and (balls_due := prize_balls_due(in_play)):
        due = balls_due[0]
        ball = prize_ball(shift.crew.cast, in_play.game, due.kind)
        return PracticeCue(heading=f"For the {due.name}, the blower gives", ball=ball)
    if not in_play.session.sales.exists():
        return PracticeCue(
            heading="The room is empty", note="Players come in while the robots are on."
        )
    return PracticeCue(heading="The room is ready", note=f"Start {in_play.game.name}.")


def _shouting(in_play: GameInPlay, shouts: list[Shout], unheard: int) -> PracticeCue:
    said = [_read_out(shout, in_play) for shout in shouts[:MOST_SHOUTS]]
    more = f"And {len(shouts) - MOST_SHOUTS} more. " if len(shouts) > MOST_SHOUTS else ""
    if unheard <= 0 and in_play.procedure.verifies_after_close and not in_play.game.sealed:
        return PracticeCue(heading="No other hands are up", note="Faces are read after the close.")
    if unheard <= 0 or in_play.game.sealed:
        if any(face.no_perm for shout in shouts for face in shout.faces):
            more += "Any names will do for the neutral player and the checker."
        return PracticeCue(heading="The checker reads", items=said, note=more)
    return PracticeCue(
        heading="BINGO!" if len(shouts) == 1 else f"{len(shouts)} BINGOS!",
        kind="shout",
        items=said,
        note=more + ("Take the other bingo too." if in_play.standing else "Stop, and press BINGO."),
    )


def _read_out(card: Shout, in_play: GameInPlay) -> str:
    ticket = ", with a signed ticket" if card.tickets else ""
    levels = {in_play.offers[code].level for code in in_play.game.products}
    said = []
    for face in card.faces:
        paper = f", {in_play.offers[face.product].name}" if len(levels) > 1 else ""
        numbers = f", by rows: {_rows(face)}" if face.no_perm else ""
        said.append(f"Face {face.face_number}{paper}{numbers}")
    return f"{' · '.join(said)} · receipt {card.receipt}{ticket}"


def _rows(face: Shout) -> str:
    squares = ["/".join(map(str, held)) or "free" for held in face.squares]
    return " | ".join(" ".join(squares[first : first + 5]) for first in range(0, 25, 5))


def _at_till(shift: Shift, learner: Staff, session: BingoSession) -> PracticeCue:
    """Return the next customer's order, and whether the last sale was rung up correctly."""
    theirs, shelf = session.sales.filter(seller=learner), shelf_of(session)
    place = session.id, theirs.count()
    was_at, order, verdict = shift.customers.get(learner.id, (place, None, ""))
    dice = shift.crew.cast.dice("customer", learner.id, *place)
    if was_at != place:
        served, last, order, verdict = order, theirs.last(), None, ""
        if served and last:
            mistake = _mistake(served, last)
            verdict = f"Receipt {last.number} {mistake or 'was right.'}"
            if not (mistake or served.earlier) and _still_sold(served, shelf):
                order = second_order(shelf, served, last.number, dice)
    if order is None or not _still_sold(order, shelf):
        order = make_order(shelf, dice, most_extras=MOST_EXTRAS)
    if verdict.endswith(VOID_IT) and (wrong := theirs.last()) and wrong.voided_at:
        verdict = f"Receipt {wrong.number} is voided."
    shift.customers[learner.id] = place, order, verdict
    if order is None:
        return PracticeCue(heading="Nobody is waiting", note="The books have gone off sale.")
    names = {code: offer.name for code, offer in shelf.offers.items()}
    names |= {package.code: package.name for package in shelf.packages}
    wanted = [f"{count} × {names[code]}" for code, count in (order.packages | order.items).items()]
    wanted += [f"Trades in {count} × {names[code]}" for code, count in order.trade_ins.items()]
    heading = f"Back for more, with receipt {order.earlier}" if order.earlier else "Next customer"
    return PracticeCue(heading=heading, items=[*wanted, _paying(order, place[1])], note=verdict)


def _still_sold(order: Order, shelf: Shelf) -> bool:
    packages = {package.code for package in shelf.packages}
    products = {*order.items, *order.trade_ins}
    return products <= shelf.offers.keys() and order.packages.keys() <= packages


def _paying(order: Order, place: int) -> str:
    cash, card = dollars(order.tendered_cents), f"(reference {4101 + place})"
    if not order.card_cents:
        return f"Hands you {cash}"
    if order.card_cents == order.total_cents:
        return f"Pays by card {card}"
    return f"{dollars(order.card_cents)} by card {card}, and hands you {cash}"


def _mistake(order: Order, sale: Sale) -> str:
    singly: Counter[str] = Counter()
    for line in sale.lines.filter(package=""):
        singly[line.product] += line.quantity
    if singly != Counter(order.items | order.trade_ins) or sale.total_cents != order.total_cents:
        return f"was not the order. {VOID_IT}"
    if sale.card_cents != order.card_cents:
        return f"has the wrong tender. {VOID_IT}"
    return ""


def _on_floor(shift: Shift, learner: Staff, session: BingoSession) -> PracticeCue:
    offers = [offer for code, offer in shelf_of(session).offers.items() if code in FLOOR_PAPER]
    if not offers:
        return PracticeCue(
            heading="Your paper has gone off sale", note="Pay any prizes at the seat."
        )
    reports = FloorReport.objects.filter(session=session, seller=learner).count()
    dice = shift.crew.cast.dice("tables", learner.id, session.id, reports)
    counts = {code: dice.randint(1, 6) for code in dice.sample(FLOOR_PAPER, len(FLOOR_PAPER))}
    sold = sorted(offers, key=lambda offer: list(counts).index(offer.code))[:MOST_EXTRAS]
    items = [f"{counts[offer.code]} × {offer.name}" for offer in sold]
    return PracticeCue(heading="The tables bought", items=items, note="Report it.")


def _at_payouts() -> PracticeCue:
    """Return the next winner. A held prize comes first, since paying it needs more details."""
    linked = Hold.objects.filter(kind=Hold.Kind.LINK, released_at=None)
    owed = Prize.objects.filter(status=Prize.Status.OWED).exclude(holds__in=linked)
    holds = Hold.objects.filter(prize__in=owed, released_at=None)
    prize = owed.filter(holds__in=holds).first() or owed.first()
    if prize is None:
        return PracticeCue(heading="Nobody is waiting", note="Winners come as each part closes.")
    said = {
        "fro": [WINNER, "Driver's licence", f"FRO check PRACTICE-{prize.number}: clear"],
        "signature": [WINNER, "1 Practice Street", "555-0100"],
        "manager": ["The ticket is not signed", f"The manager's PIN is {PRACTICE_PIN}"],
    }
    kinds = holds.filter(prize=prize).values_list("kind", flat=True)
    large = prize.amount_cents >= BY_CHEQUE_CENTS
    return PracticeCue(
        heading=f"A winner brings slip {prize.number}",
        items=[words for kind in kinds for words in said.get(kind, [])],
        note=f"The next blank cheque is {next_cheque()}." if large else "",
    )
