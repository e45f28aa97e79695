"""These rules cue the caller while balls are called, and at each stop to ask for bingos."""

from core.money import spoken_dollars
from core.words import listed
from floor.calling.shapes import GameState
from floor.console.rules import phrases
from floor.console.rules.phrases import part_in_hand, part_words, pot_named
from floor.console.shapes import Cue, Situation
from floor.live.shapes import LiveGame, LivePot
from games.rules.record import BALLS, label
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING
from verification.claims.shapes import ClaimState


def cue_for_calling(situation: Situation, game: LiveGame, play: GameState) -> Cue:
    if play.step == "ask":
        return _stop(situation, game, play)
    say = _news(situation, game, play)
    if not game.balls_left:
        out = "all 75 numbers" if len(game.calls) == len(BALLS) else "every number"
        say.append(f"That is {out}. Please check your cards.")
        return Cue(step="exhausted", title="Every number is out", say=say)
    if game.showing:
        hint = "It is on the monitors. It counts only once you call it."
        if not play.auto_call_seconds:
            # The ball before it has been said; any news that came with it may not have been.
            said = f"{label(game.last_ball)}." if game.last_ball else ""
            say = [*(words for words in say if words != said), f"{label(game.showing)}."]
        return Cue(step="showing", title=f"{label(game.showing)} is showing", say=say, hint=hint)
    title, hint = f"Call {len(game.calls) + 1} is next", ""
    if game.status == "precall":
        title = f"Pre-call: {game.precall_balls - len(game.calls)} to go"
    if play.ball_due:
        hint = f"One more ball is needed before {part_in_hand(game).pattern} can be won."
    return Cue(step="call", title=title, say=say, hint=hint)


def _refused(play: GameState) -> list[ClaimState]:
    return [claim for claim in play.claims if claim.status == "invalid"]


def _last_was_refused(play: GameState) -> bool:
    return max(play.claims, key=lambda claim: claim.id).status == "invalid"


def _news(situation: Situation, game: LiveGame, play: GameState) -> list[str]:
    """Return the words for the last thing that happened, which the room has yet to hear."""
    if refused := _refused(play):
        claim = refused[-1]
        if (
            part_in_hand(game).carry_on == "pot"
            and claim.readable
            and claim.completed_on is not None
        ):
            return ["That card is complete. May we see your receipt? With no ticket, we play on."]
        return [
            *correction_words(situation, game),
            "That is not a bingo. Keep your cards: we play on.",
        ]
    if correction := correction_words(situation, game):
        return correction
    if minutes := situation.marking_minutes:
        time = f"You have {phrases.counted(minutes, 'minute')} to mark your cards."
        return [*phrases.result_words(situation.result), time]
    if situation.result:
        return phrases.result_words(situation.result) + part_words(
            situation, game, part_in_hand(game)
        )
    if play.ball_due and len(game.calls) == game.precall_balls:
        playing = part_words(situation, game, part_in_hand(game))
        return [f"Back to {phrases.on_paper(game)}.", *playing, "One more number comes first."]
    if not game.calls and not game.last_ball_dead:
        return _opening(situation, game)
    return ball_words(situation) + situation.prize_news + _count_warning(situation, game)


def correction_words(situation: Situation, game: LiveGame) -> list[str]:
    correction = situation.correction
    later_news = [game.last_ball_at, situation.result.at if situation.result else None]
    if correction is None or any(at and at > correction.at for at in later_news):
        return []
    mended = f"A correction, please: {correction.text} {correction.advice}"
    return [mended, "Check your cards against the board."]


def _opening(situation: Situation, game: LiveGame) -> list[str]:
    if game.status == "precall":
        first = f"Here are the first {game.precall_balls} numbers for {phrases.on_paper(game)}."
        return [first, *(f"{mark}." for mark in game.marks)]
    say = [f"This is {phrases.on_paper(game)}.", *part_words(situation, game, game.parts[0])]
    if situation.procedure.announces_game_type:
        say.insert(1, f"It is a {situation.game_type} game.")
    if later := [part.pattern for part in game.parts[1:]]:
        also = "In any order, also" if situation.procedure.parts_in_any_order else "Then"
        say.append(f"{also} {listed(later)}.")
    if game.dual:
        say.append("Either number in a square covers it.")
    if game.wild_ball:
        say.append(f"{phrases.nth_ball(game.wild_ball)} is wild.")
    say += [f"{mark}." for mark in game.marks]
    say += situation.bonus_words + situation.side_prize_words
    for pot in phrases.lucky_pots_to_win(situation, game):
        must_go = ", and it MUST GO this session" if pot.must_go and pot.status != "won" else ""
        ball = f", on {label(pot.indicator)}" if pot.hot_ball and pot.indicator else ""
        say.append(f"The {pot.name} is {spoken_dollars(pot.prize_cents)}{ball}{must_go}.")
        if on := [part.pattern for part in game.parts if pot.code not in part.skips_pots]:
            say += [f"It is played for on {listed(on)} only."] * (len(on) < len(game.parts))
        say += ["To win it, call on the last number."] * pot.last_number
    return say


def ball_words(situation: Situation) -> list[str]:
    game = situation.game
    if game is None or game.last_ball is None:
        return []
    ball = game.last_ball
    if game.last_ball_dead:
        return [game.ball_news]
    with_it = game.calls[game.calls.index(ball) :]
    say = [f"{label(ball)}."]
    if with_it[1:]:
        say = [f"{label(ball)}, and it is wild. Also daub {listed([*map(str, with_it[1:])])}."]
    say += filter(None, [game.ball_news])
    for pot in phrases.lucky_pots_to_win(situation, game, part_in_hand(game)):
        if pot.lucky_number and pot.lucky_number in with_it:
            which = label(pot.lucky_number) if with_it[1:] else "That"
            say.append(f"{which} is the {pot.name} number for this game.")
        elif pot.indicator in with_it:
            say.append(f"That is the indicator: the next call is the {pot.name} number.")
    return say


def _its_call(pot: LivePot) -> str:
    return WAYS_OF_WINNING[pot.won_by].wording.deciding_call


def _count_warning(situation: Situation, game: LiveGame) -> list[str]:
    for part in game.parts:
        if part.pot and not (part.closed or part.carry_on) and game.status == "playing":
            pot = pot_named(situation, part.pot)
            beyond = len(game.calls) - (pot.count or 0)
            if beyond == -1 and not pot.must_go:
                return [f"The next call is {_its_call(pot)} for the jackpot."]
            if beyond == 0 and not pot.must_go:
                return [f"With no jackpot winner, we play on for {phrases.own_prize(part)}."]
    return []


def _stop(situation: Situation, game: LiveGame, play: GameState) -> Cue:
    hint = "Give the room time to answer. No ball can be called until you have asked."
    if situation.reopened and not play.claims:
        say = [
            f"Back to {phrases.on_paper(game)}: {situation.reopened} was closed in error.",
            *correction_words(situation, game)[:1],
            *part_words(situation, game, part_in_hand(game)),
            f"Does anyone have a bingo on the {len(game.calls)} numbers on the board?",
        ]
        return Cue(step="ask", title=f"{situation.reopened} is open again", say=say, hint=hint)
    if play.count_reached:
        pot = pot_named(situation, play.count_reached)
        say = correction_words(situation, game) or ball_words(situation)
        say.append(
            f"That is call {pot.count}, {_its_call(pot)} for the "
            f"{spoken_dollars(pot.prize_cents)} jackpot. Does anyone have a bingo?"
        )
        return Cue(step="ask", title=f"Stop: the {pot.name} count", say=say, hint=hint)
    if tier := play.tier_reached:
        pattern = next(part.pattern for part in game.parts if part.id == tier.part_id)
        say = correction_words(situation, game) or ball_words(situation)
        say.append(
            f"That is call {tier.call}, the last for {spoken_dollars(tier.prize_cents)} on "
            f"{pattern}. Does anyone have a bingo?"
        )
        return Cue(step="ask", title="Stop: the prize drops after this call", say=say, hint=hint)
    if play.claims:
        why = "That is not a bingo" if _last_was_refused(play) else "That bingo is withdrawn"
        say = [
            *correction_words(situation, game),
            f"{why}, so the game is open again.",
            "Does anyone else have a bingo?",
        ]
        return Cue(step="ask", title="Reopened: ask again", say=say, hint=hint)
    say = [
        f"Back to {phrases.on_paper(game)}.",
        *part_words(situation, game, part_in_hand(game)),
        f"Does anyone have a bingo on the {len(game.calls)} numbers already called?",
    ]
    return Cue(step="ask", title="Ask before the next ball", say=say, hint=hint)
