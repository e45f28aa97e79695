"""These rules say what a hall's monitors and devices show of a linked game."""

from links.live.rules.prizes import at_stake, pot_count_of, prizes_of, result_words
from links.live.rules.room import Room, halls_named
from links.live.shapes import LiveLinkedGame, LiveLinkFace, LiveLinkResult, LiveLinkWin


def live_linked_game(room: Room) -> LiveLinkedGame:
    return LiveLinkedGame(
        game_id=room.game_id,
        name=room.link,
        prizes=prizes_of(room),
        at_stake=at_stake(room),
        pot_count=pot_count_of(room),
        hosts_balls=room.hosts_balls,
        undecided=room.undecided,
        shouted=_shouted(room),
        faces=_faces(room),
        result=_result(room),
        news=news_of(room),
    )


def _watching(room: Room) -> bool:
    """A member that has had its bingo follows the others only until the main prize is won."""
    return room.playing or (room.status == "finished" and room.undecided)


def _shouted(room: Room) -> list[str]:
    stop = room.heard and room.heard.stop
    return [room.name_of(hall) for hall in stop.halls] if stop and _watching(room) else []


def _faces(room: Room) -> list[LiveLinkFace]:
    if not (room.heard and _watching(room)):
        return []
    # Its own come from its report, so that they need no trip to the host and back.
    faces = [*room.report.faces, *(each for each in room.heard.faces if each.hall != room.hall)]
    return [
        LiveLinkFace.model_validate(
            dict(face) | {"hall": room.name_of(face.hall), "own": face.hall == room.hall}
        )
        for face in faces
    ]


def _result(room: Room) -> LiveLinkResult | None:
    notice = room.heard
    if not (notice and notice.result and room.result_at) or notice.in_doubt:
        return None  # A result that is in doubt is not announced.
    wins = [
        LiveLinkWin.model_validate(
            dict(win) | {"hall": room.name_of(win.hall), "own": win.hall == room.hall}
        )
        for win in sorted(notice.result.wins, key=lambda win: win.hall != room.hall)
    ]
    words = " ".join(result_words(room, notice.result))
    return LiveLinkResult(at=room.result_at, wins=wins, words=words)


def _refund_words(room: Room) -> str:
    why = "This hall could not join" if room.left_out else "We cannot finish"
    return f"{why} {room.game}. Please bring that paper to the till for a refund."


def news_of(room: Room) -> str:
    """Return one sentence or two for the players, if anything is out of the ordinary."""
    notice = room.heard
    if room.given_up or room.left_out:
        return _refund_words(room) if room.report.sales_cents else ""
    if room.alone:
        return "The link is lost, so we finish with our own balls." if room.playing else ""
    if room.status == "waiting":
        closing = notice and notice.phase == "closing"
        return f"Last chance: sales of {room.game} are closing in every hall." if closing else ""
    if not _watching(room):
        held = f"The link's prizes in {room.game} are held for a new ruling. Please keep its cards."
        return held if notice and notice.in_doubt else ""
    if not room.connected:
        return f"We have lost touch with {room.host}. Please keep your cards."
    if room.lost:
        return f"Waiting for {halls_named(room.lost)} to reconnect. Please keep your cards."
    if notice is None or not notice.locked:
        late = halls_named([each.name for each in room.others if not each.ready])
        waiting = f"Waiting for {late}." if late else "We begin in a moment."
        return f"Sales are closed here. {waiting}"
    if room.paused:
        return f"Play is paused at {halls_named(room.paused)}. Please keep your cards."
    if notice.stop and not notice.stop.halls:
        return "That is the last call for the pot. Shout now if you have a bingo."
    if notice.in_doubt:
        return "The link's prizes are held for a new ruling. Please keep your cards."
    if room.had_bingo and room.undecided:
        return "The other halls are checking for bingos. Please keep your cards."
    if room.had_bingo:
        playing = [each.name for each in room.others if each.playing]
        return f"Calling on for {halls_named(playing)}." if playing else ""
    return "The main prize is won. We play on for our in-hall prize." if notice.result else ""
