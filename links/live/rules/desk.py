"""These rules fill the console's panel: each hall's state, the next key and a manager's choices."""

from core.money import spoken_dollars
from floor.console.link_shapes import LinkAction, LinkAlert, LinkDesk, LinkedHallRow, Tone
from games.rules.record import BALLS
from links.live.rules.prizes import pot_count_of, prizes_of
from links.live.rules.room import Room, halls_named
from links.play.rules.results import parting_from
from links.play.shapes import Doing, HallState, LinkedGameState

STATES: dict[Doing, tuple[str, Tone]] = {
    "not_joined": ("No session open", "warn"),
    "selling": ("Selling", "warn"),
    "ready": ("Ready", "good"),
    "playing": ("Playing", "good"),
    "behind": ("Ball not shown yet", "warn"),
    "shouting": ("BINGO called", "bad"),
    "to_answer": ("To answer", "warn"),
    "no_bingo": ("No bingo", "good"),
    "had_bingo": ("Had its bingo", "info"),
    "in_doubt": ("Needs a ruling", "bad"),
    "left_out": ("Left out", ""),
    "dropped": ("Went on without it", ""),
    "done": ("Finished", ""),
}
OUT: tuple[Doing, ...] = ("had_bingo", "left_out", "dropped", "done")


def desk_of(room: Room, state: LinkedGameState, *, in_view: bool) -> LinkDesk:
    rows = [] if room.report.parting else [_row(room, hall) for hall in state.halls]
    # Until the main prize is closed, those with a bingo matter more than those still playing.
    rest: list[Tone] = ["info", "good"] if room.undecided else ["good", "info"]
    order: list[Tone] = ["bad", "warn", *rest, ""]
    return LinkDesk(
        game_id=room.game_id,
        name=room.link,
        in_view=in_view,
        hosts_balls=room.hosts_balls,
        takes_bingos=state.takes_bingo,
        pot_count=pot_count_of(room),
        prizes=prizes_of(room),
        halls=sorted(rows, key=lambda row: order.index(row.tone)),
        next_key="c" if state.step == "close_link" else "n",
        next_step=_next_step(room, state),
        choices=_choices(room, state),
        alerts=_alerts(room, state),
    )


def is_lost(hall: HallState) -> bool:
    return hall.connected is False and hall.doing not in OUT


def _row(room: Room, hall: HallState) -> LinkedHallRow:
    words, tone = STATES[hall.doing]
    if not room.connected:
        words, tone = ("Cut off", "bad") if hall.number == room.hall else ("Not known", "")
    elif is_lost(hall):
        words, tone = "Not connected", "bad"
    elif hall.doing in ("playing", "behind") and hall.name in room.paused:
        words, tone = "Paused", "warn"
    elif hall.doing == "playing" and room.is_host and room.calls:
        words = "Ball shown"
    waited_for = tone in ("bad", "warn") or room.calls == len(BALLS)
    return LinkedHallRow(
        name=hall.name,
        own=hall.number == room.hall,
        sales_cents=hall.sales_cents,
        state=words,
        tone=tone,
        action=_without(room, hall) if waited_for else None,
    )


def _action(room: Room, label: str, path: str, **rest: object) -> LinkAction:
    return LinkAction.model_validate(
        {"label": label, "path": f"/api/v1/games/{room.game_id}/link/{path}/", **rest}
    )


def _next_step(room: Room, state: LinkedGameState) -> LinkAction | None:
    if state.step == "no_bingo":
        return _action(room, "No bingo here", "no-bingo", body={"stop": state.stop})
    if state.step == "lock":
        question = "Lock the prizes in every hall?"
        return _action(room, "Lock the prizes", "lock", question=question)
    if state.step == "close_link":
        question, body = "Close the main prize in every hall?", {"version": state.version}
        return _action(room, "Close the link's prizes", "close", body=body, question=question)
    return None


def _open_shares(room: Room, sales_cents: int) -> int:
    """Return what a hall would no longer owe the link, if it parted now."""
    if room.notice is None:
        return 0
    shares = room.notice.terms.shares_of(sales_cents)
    parting = parting_from(room.notice, room.report.log, alone=True)
    return shares.main_cents * parting.main_open + shares.pot_cents * parting.pot_open


def _without(room: Room, hall: HallState) -> LinkAction | None:
    """Offer the host a way past a hall, and say what it costs."""
    if room.notice is None:
        return None
    shares = room.notice.terms.shares_of(hall.sales_cents)
    main, pot = spoken_dollars(shares.main_cents), spoken_dollars(shares.pot_cents)
    if hall.can_leave_out:
        follows = ["It cannot come back into this game."]
        if hall.sales_cents:
            follows += [
                f"It refunds its {spoken_dollars(hall.sales_cents)} of sales.",
                f"The main prize falls by {main}, and the pot by {pot}.",
            ]
        path, question = f"halls/{hall.number}/leave-out", f"Leave {hall.name} out of {room.game}?"
        return _action(room, "Leave it out", path, question=question, follows=follows)
    if not hall.can_go_on_without:
        return None
    path, question = f"halls/{hall.number}/go-on", f"Go on without {hall.name}?"
    if (line := room.notice.hall(hall.number)) and not line.playing:
        follows = ["Its bingo stands as last heard, and no ruling waits for it."]
        return _action(room, "Go on without it", path, question=question, follows=follows)
    follows = ["It finishes with its own blower, and cannot come back into this game."]
    if room.notice.result is None:
        owed = _open_shares(room, hall.sales_cents)
        cost = f"The announced prizes stand. This hall pays its {spoken_dollars(owed)} of them."
        follows.insert(0, cost)
    else:
        follows.append("The link's prizes are closed, and it owes its shares if it has heard so.")
    return _action(room, "Go on without it", path, question=question, follows=follows)


def _choices(room: Room, state: LinkedGameState) -> list[LinkAction]:
    choices = []
    if "finish_alone" in state.choices:
        question, follows = f"Finish {room.game} in this hall alone?", _if_alone(room)
        choices.append(_action(room, "Finish alone", "alone", question=question, follows=follows))
    if "give_up" in state.choices:
        follows = [
            "Nobody here wins it, and this hall cannot come back into it.",
            f"The till refunds its {spoken_dollars(room.report.sales_cents)} of sales.",
        ]
        question = f"Give up {room.game} in this hall?"
        choices.append(_action(room, "Give it up", "give-up", question=question, follows=follows))
    return choices


def _if_alone(room: Room) -> list[str]:
    cents = room.in_hall_cents + _open_shares(room, room.report.sales_cents)
    wins = f"The first bingo here wins {spoken_dollars(cents)}, all from this hall's own sales."
    final = "This hall cannot come back into the game, even if the link does."
    if room.had_bingo:
        stands = "The winners' slips can be paid as they stand."
        return [stands if room.notice and room.notice.result else wins, final]
    blower = "Take the balls on the board out of this hall's blower, and call the rest yourself."
    return [blower, wins, final]


def _alerts(room: Room, state: LinkedGameState) -> list[LinkAlert]:
    alerts = []
    if state.in_doubt:
        who = "A manager here" if room.is_host else f"The manager at {room.host}"
        news = f"{room.game}: the link's prizes are held for a new ruling."
        alerts.append(LinkAlert(news=news, advice=f"{who} applies it, under Put it right."))
    gone = [hall.name for hall in state.halls if hall.doing == "dropped"]
    if gone and room.is_host and room.playing:
        news = f"Playing on without {halls_named(gone)}."
        alerts.append(LinkAlert(news=news, advice="The announced prizes stand.", tone="info"))
    if room.status != "waiting":
        return alerts
    if not room.connected:
        news, advice = f"Not connected to {room.link}.", f"{room.game} needs it. Tell a manager."
        alerts.append(LinkAlert(news=news, advice=advice))
    elif not room.is_host and state.phase == "closing":
        news = f"{room.host} is waiting for this hall."
        alerts.append(LinkAlert(news=news, advice=f"Start {room.game} as soon as you can."))
    elif ready := [each.name for each in room.others if each.ready]:
        news = f"Ready for {room.game}, and waiting:"
        alerts.append(LinkAlert(news=news, advice=f"{halls_named(ready)}.", tone="info"))
    return alerts
