"""These rules cue the caller through a linked game, at its host and in each other hall."""

from core.money import spoken_dollars
from core.words import listed
from floor.console.rules import phrases
from floor.console.rules.calling import ball_words, correction_words
from floor.console.rules.cues import cue_for
from floor.console.shapes import Console, Cue
from floor.live.shapes import LiveGame, LiveResult
from games.rules.record import label, replay
from links.live.rules.desk import is_lost
from links.live.rules.prizes import IN_HALL, at_stake, pot_count_of, result_words, stake_words
from links.live.rules.public import news_of
from links.live.rules.room import Room, halls_named
from links.play.messages import entry_of
from links.play.rules.obstacles import AT_THE_COUNT, to_showing
from links.play.rules.results import calls_in
from links.play.shapes import Doing, LinkedGameState

KEEP_CARDS = "Please keep your cards."


def with_in_hall_named(console: Console, result: LiveResult) -> Console:
    """Call the part's own prize the in-hall prize, to tell it from the link's."""
    shares = [
        share.model_copy(update={"name": IN_HALL}) if share.name == result.pattern else share
        for share in result.shares
    ]
    named = console.model_copy(update={"result": result.model_copy(update={"shares": shares})})
    return named.model_copy(update={"cue": cue_for(named)})


def cue_before(console: Console, room: Room, state: LinkedGameState) -> Cue:
    """Cue the start of a linked game that is next."""
    cue = console.cue
    if cue.step != "start":
        return cue
    if room.status != "waiting":
        return cue.model_copy(update={"hint": _for_the_blower(room, cue.hint)})
    say = [*cue.say, f"We play it with the other halls of {room.link}."]
    if (prize := at_stake(room)) and prize.kind == "main":
        say.append(f"The main prize is {spoken_dollars(prize.prize_cents)} so far.")
    hint = f"Starting closes its sales here, and tells {room.host} that this hall is ready."
    if room.is_host:
        hint = "Starting closes its sales here, and tells every hall to close theirs."
        if not console.procedure.software_draw:
            hint = f"Put every ball back in the blower. {hint}"
    if state.step == "wait":
        hint = state.words
    return Cue(step="start", title=cue.title, say=say, hint=hint)


def _for_the_blower(room: Room, usual: str) -> str:
    """Say how to load the blower for a game that is reopened, whose board may be behind its log."""
    if room.hosts_balls or not usual:
        return ""
    missed = replay(map(entry_of, room.report.log))[room.calls :]
    also = f" Keep out {listed([*map(label, missed)])} too, for the link has called on."
    return usual + also * bool(missed)


def cue_after(console: Console, room: Room) -> Cue:
    """Put the link's last words before those for the next game."""
    cue = console.cue
    if room.given_up or room.left_out:
        rest = [line for line in cue.say if room.game not in line]
        return cue.model_copy(update={"say": [*filter(None, [news_of(room)]), *rest]})
    if won := _just_won(console, room):
        return cue.model_copy(update={"say": [*won, *cue.say]})
    if not room.undecided:
        return cue
    waiting = _yet_to_answer(room) if room.connected else ""
    return Cue(
        step=cue.step,
        title=f"Waiting for {waiting or room.host}",
        say=["We will hear about the main prize when every hall has answered.", KEEP_CARDS],
        hint="The winners' slips are held until then. The next game need not wait for it.",
    )


def _just_won(console: Console, room: Room) -> list[str]:
    """Return the link's result, until another ball is called."""
    notice, last_ball_at = room.heard, console.game and console.game.last_ball_at
    if not (notice and notice.result and room.result_at and last_ball_at) or notice.in_doubt:
        return []
    return result_words(room, notice.result) if room.result_at >= last_ball_at else []


def cue_during(console: Console, game: LiveGame, room: Room, state: LinkedGameState) -> Cue:
    """Cue a linked game that is in play."""
    own = _own_cue(console, game, room)
    if own.step == "paused":
        return own
    if own.step == "ask" and room.catching_up and not (console.play and console.play.claims):
        own = _catching_up(console, room, own)
    if room.alone:
        return _alone(console, game, room, own)
    if game.bingos:
        return _with_other_shouts(own, room)
    if state.step == "lock":
        hint = "Once they are locked, no hall's sales can change them."
        return Cue(step="link", title="Every hall is ready", say=[], hint=hint)
    if state.step == "no_bingo":
        return _ask_here(console, room, own)
    if state.step == "close_link":
        say = [*_verdicts(room), "Every hall has answered, so I am closing the main prize."]
        hint = "After this, no bingo in any hall can share it."
        return Cue(step="link", title="Close the link's prizes", say=say, hint=hint)
    if state.step == "own" and (room.report.asking or state.stop or not room.is_host):
        # The others wait while this hall catches up, or takes a bingo again.
        if own.step == "ask":
            return own.model_copy(update={"hint": state.words or own.hint})
        return Cue(step="wait", title="Take the bingo again", say=own.say, hint=state.words)
    if waiting := _waiting(room, state):
        return waiting
    return _calling(console, game, room, state, own)


def _own_cue(console: Console, game: LiveGame, room: Room) -> Cue:
    """Return the ordinary cue, with the link's prizes in place of the part's own."""
    parts = [part.model_copy(update={"prize_words": stake_words(room)}) for part in game.parts]
    told = {"game": game.model_copy(update={"parts": parts}), "result": None}
    return cue_for(console.model_copy(update=told))


def _catching_up(console: Console, room: Room, own: Cue) -> Cue:
    say = [*ball_words(console), "Does anyone have a bingo?"]
    return Cue(step="ask", title=f"Catching up: call {room.calls}", say=say, hint=own.hint)


def _alone(console: Console, game: LiveGame, room: Room, own: Cue) -> Cue:
    if correction_words(console, game) and not console.procedure.software_draw:
        hint = "Check the blower: every ball on the board is out, and every other is in."
        return own.model_copy(update={"hint": hint})
    if own.step != "call" or room.calls > calls_in(room.report.log):
        return own
    blower = "Take the balls on the board out of your blower, and call the rest yourself."
    return Cue(
        step=own.step,
        title=f"Finishing alone. {own.title}",
        say=[news_of(room), f"The first bingo here wins {stake_words(room)}."],
        hint="" if console.procedure.software_draw else blower,
    )


def _shouted_elsewhere(room: Room) -> str:
    stop = room.heard and room.heard.stop
    return halls_named(room.others_among(stop.halls)) if stop else ""


def _yet_to_answer(room: Room) -> str:
    stop = room.heard and room.heard.stop
    return halls_named(room.others_among(stop.waiting)) if stop else ""


def _verdicts(room: Room) -> list[str]:
    faces = [each for each in room.heard.faces if each.hall != room.hall] if room.heard else []
    good = list(dict.fromkeys(room.name_of(each.hall) for each in faces if each.valid))
    if good:
        return [f"There is a good bingo at {halls_named(good)}."]
    return [f"That is not a bingo at {room.name_of(each.hall)}." for each in faces[-1:]]


def _with_other_shouts(own: Cue, room: Room) -> Cue:
    hint = "Every hall has stopped for this bingo." if room.connected else ""
    if elsewhere := _shouted_elsewhere(room):
        hint = f"Bingo has also been called at {elsewhere}."
    return own.model_copy(update={"hint": own.hint or hint})


def _ask_here(console: Console, room: Room, own: Cue) -> Cue:
    elsewhere = _shouted_elsewhere(room)
    refused = console.play and any(claim.status == "invalid" for claim in console.play.claims)
    say = _verdicts(room) or [f"Bingo has been called at {elsewhere}."] * bool(elsewhere)
    if refused and own.step != "ask":
        say = [line for line in own.say if "we play on" not in line] or ["That is not a bingo."]
    title = f"Bingo at {elsewhere}" if elsewhere else "Play has stopped in every hall"
    if room.heard and room.heard.stop and not room.heard.stop.halls:
        title, say = (
            f"Ask for pot winners on call {room.calls}",
            [*ball_words(console), AT_THE_COUNT],
        )
    return Cue(
        step="link",
        title=title,
        say=[*say, f"Are there any {'other ' * bool(refused)}bingos in this hall?"],
        hint="Every hall is waiting for your answer. B if anyone shouts, or else N.",
    )


def _doing(state: LinkedGameState, *doings: Doing) -> str:
    others = (hall for hall in state.halls if hall.number != state.hall)
    return halls_named([hall.name for hall in others if hall.doing in doings])


def _waiting(room: Room, state: LinkedGameState) -> Cue | None:
    """Say who is being waited for, if anyone is, and what can be done about it."""

    def wait(title: str, say: list[str], hint: str) -> Cue:
        return Cue(step="wait", title=title, say=[line for line in say if line], hint=hint)

    news, locked = news_of(room), bool(room.notice and room.notice.locked)
    if not room.connected:
        way = "finish alone" if "finish_alone" in state.choices else "give the game up"
        hint = f"It reconnects by itself. If it does not, a manager can {way}: press H."
        return wait(f"Cut off from {room.host}", [news], hint)
    if lost := [hall.name for hall in state.halls if is_lost(hall)] or room.lost:
        way = "go on without it" if room.calls else "leave it out"
        hint = f"It reconnects by itself. If it does not, a manager can {way}: press H."
        hint = hint if room.is_host else f"{room.host} decides whether to wait."
        return wait(f"Waiting for {halls_named(lost)}: not connected", [news], hint)
    if not locked:
        late = _doing(state, "not_joined", "selling")
        hint = "Each hall's caller must start the game. A manager can leave one out: press H."
        hint = hint if room.is_host else f"{room.host} locks the prizes when every hall is ready."
        return wait(f"Waiting for {late or room.host}", [news], hint)
    if room.heard and room.heard.stop:
        waiting = _yet_to_answer(room)
        elsewhere = _shouted_elsewhere(room)
        say = _verdicts(room) or [f"We are waiting for {elsewhere or 'the other halls'}."]
        hint = "No ball follows until every hall has answered."
        hint = hint if waiting else f"Every hall has answered. {room.host} closes the main prize."
        if room.undecided or not room.had_bingo:
            say.append(KEEP_CARDS)
        return wait(f"Waiting for {waiting or room.host}", say, hint)
    if state.step == "wait" and room.notice and (room.is_host or to_showing(room.notice)):
        return wait(state.words, [news], "H lists the halls.")
    return None


def _calling(console: Console, game: LiveGame, room: Room, state: LinkedGameState, own: Cue) -> Cue:
    say = _news(console, game, room, own)
    if not room.is_host and own.step in ("call", "showing", "exhausted"):
        title = f"Call {room.calls + 1} is next, from {room.host}"
        hint = "Read out each ball as it comes. Press B the moment anyone shouts."
        if game.showing:
            hint = f"{label(game.showing)} is showing, but is not called yet."
        return Cue(step="follow", title=title, say=say, hint=hint)
    title, hint = own.title, own.hint
    if not room.report.playing:
        playing = sum(each.playing for each in room.others)
        title = f"Calling on for {phrases.counted(playing, 'hall')}. {title}"
        hint = hint or "Call until each has had its own bingo. Take none in this hall."
    if behind := _doing(state, "behind"):
        hint = f"Yet to show the last ball: {behind}."
    return Cue(step=own.step, title=title, say=say, hint=hint)


def _news(console: Console, game: LiveGame, room: Room, own: Cue) -> list[str]:
    """Return the words for the last thing that happened in any hall."""
    if own.step == "showing" and room.is_host:
        return own.say
    if correction := correction_words(console, game):
        return correction
    won = _just_won(console, room)
    if room.had_bingo and (won or console.result):
        here = phrases.won_words(console.result) if console.result else []
        return [*won, *here, "I call on for the other halls."]
    if won:
        return [*won, f"Keep your cards: we play on for {stake_words(room)}."]
    if verdicts := _verdicts(room):
        return [*verdicts, "We play on."]
    say = ball_words(console) if game.showing else own.say
    count = pot_count_of(room)
    if count == room.calls:  # Every hall has been asked, and has answered.
        return ["With no winner of the pot, we play on for the main prize."]
    if count == room.calls + 1:
        return [*say, "The next call is the last for the link's pot."]
    return say
