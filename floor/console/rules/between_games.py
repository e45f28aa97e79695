"""These rules cue the caller before the first game, between games, and after the last."""

from core.money import spoken_dollars
from core.words import listed
from floor.calling.shapes import ProgramGame
from floor.console.rules.phrases import on_paper, pot_named, result_words
from floor.console.shapes import Cue, Situation
from floor.live.shapes import LivePot
from games.rules.record import label


def cue_between_games(situation: Situation) -> Cue:
    if situation.session is None:
        hint = "Nothing is left on today's schedule. A manager can add a session to it."
        if situation.scheduled:
            hint = f"{situation.scheduled[0].name} is next on today's schedule."
        return Cue(step="open", title="No session is open", say=[], hint=hint)
    name = situation.session.name
    welcome = f"Welcome to {name}{'' if 'bingo' in name.lower() else ' bingo'}."
    say = _last_game_words(situation) if situation.game else [welcome]
    game = situation.next_game
    if game is None:
        parting = "Thank you for playing, and get home safely."
        hint = "A manager closes the session once the cash is counted."
        if raffles := listed(situation.raffles_to_draw):
            parting = f"Keep your tickets, and please stay for {raffles}."
            hint = "You or the paymaster record the draw, under Raffles on the home page."
        say.append(f"That was our last game. {parting}")
        return Cue(step="done", title=f"{situation.session.name} is finished", say=say, hint=hint)
    if situation.equipment_due:
        say.append("Would one player please come up and watch us check the balls and the blower?")
        hint = "It takes three: you, the chairperson or paymaster, and a player."
        return Cue(step="equipment", title="Check the equipment", say=say, hint=hint)
    if situation.indicators_due:
        name = _its_ball(pot_named(situation, situation.indicators_due[0]))
        say.append(f"We will now draw the {name} for this session.")
        return Cue(step="indicator", title=f"Draw the {name}", say=say)
    drawn = [
        f"The {each.name} is {label(each.ball)}." for each in situation.prize_balls if each.ball
    ]
    if undrawn := [each.name for each in situation.prize_balls if not each.ball]:
        say += [*_indicator_words(situation, game), *drawn, f"We will now draw the {undrawn[0]}."]
        return Cue(step="indicator", title=f"Draw the {undrawn[0]}", say=say)
    indicators = _indicator_words(situation, game) + drawn
    hint = "Starting locks its prizes."
    if game.precall_balls and game.status == "waiting":
        hint = "Its cards stay on sale until it resumes."
    if not situation.procedure.software_draw and (indicators or situation.game):
        hint = f"Put every ball back in the blower. {hint}"
        if game.status == "suspended":
            hint = "Put all but its pre-called balls in the blower. Resuming locks its prizes."
    if game.status == "reopened":
        by_hand = "Take the balls on the board out of the blower, and put every other back."
        hint = "" if situation.procedure.software_draw else by_hand
    say += [*indicators, _next_game_words(game)]
    return Cue(step="start", title=f"Next: {game.name}", say=say, hint=hint)


def _last_game_words(situation: Situation) -> list[str]:
    game = situation.game
    if game and game.status == "suspended":
        return [f"Those are the {len(game.calls)} {game.name} numbers. We finish that game later."]
    if game and game.status == "abandoned":
        return [f"We are sorry: {game.name} cannot be finished."]
    if game and situation.procedure.announces_game_type:
        closed = f"The {game.name} series is closed, and the balls go back in the blower."
        return [*result_words(situation.result), closed]
    return result_words(situation.result)


def _its_ball(pot: LivePot) -> str:
    """A room takes an indicator to mean that the next ball wins, which a hot ball's does not."""
    return f"{pot.name} {'number' if pot.hot_ball else 'indicator'}"


def _indicator_words(situation: Situation, game: ProgramGame) -> list[str]:
    drawn_for_it = situation.indicators_fresh if game.precall_balls else game.lucky_pots
    if situation.precall and not game.precall_balls:
        return []
    return [
        f"The {_its_ball(pot)} is {label(pot.indicator)}, for "
        f"{spoken_dollars(pot.prize_cents)} so far."
        for pot in situation.pots
        if pot.indicator and pot.code in situation.indicators_fresh and pot.code in drawn_for_it
    ]


def _next_game_words(game: ProgramGame) -> str:
    if game.status == "reopened":
        return f"Next we go back to {on_paper(game)}."
    if game.status == "suspended":
        return f"Next we finish {on_paper(game)}. This is your last chance to buy a card."
    if game.precall_balls:
        return f"Next are the first {game.precall_balls} numbers for {on_paper(game)}."
    return f"Our next game is {on_paper(game)}."
