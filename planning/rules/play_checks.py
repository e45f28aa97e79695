"""These rules check a game's free numbers, letters, second bingos and paper with no perm."""

from core.words import listed
from games.plans import GamePlan
from games.rules.part_terms import most_calls, playable_ways
from planning.rules.hall_setup import Findings, HallSetup, error, warning


def _letters(game: GamePlan, setup: HallSetup) -> Findings:
    calling = game.calling(setup.rules)
    for part in game.parts:
        ways = setup.pattern_ways.get(part.pattern, ())
        if ways and not playable_ways(ways, calling):
            yield error(
                "pattern_needs_letters",
                f"{part.pattern} cannot be made under {listed(list(game.letters))} alone. "
                "Call more letters, or choose another pattern.",
            )


def _free_numbers(game: GamePlan, setup: HallSetup) -> Findings:
    calling = game.calling(setup.rules)
    if calling.is_plain:
        return
    most = most_calls(calling)
    if game.precall_balls >= most:
        message = f"It may have only {most} calls, so {game.precall_balls} cannot be pre-called."
        yield error("precall_too_long", message)
    if calling.freed and calling.freed.decided_on == calling.wild_ball:
        yield error("wilds_already_free", "The first ball's wilds would all be free already.")
    for pot in setup.pots_in(game, None):
        if pot.counted and pot.base_count >= most:
            message = f"It may have only {most} calls, and the {pot.name} count is {pot.base_count}"
            if pot.winning.exact:
                yield error("impossible_count", f"{message}. Lower the count.")
            else:
                yield warning("count_never_passed", f"{message}, so that pot is always won.")
        elif pot.lucky:
            message = f"The {pot.name} pot cannot be won by luck here if its ball is no call."
            yield warning("lucky_ball_may_be_dead", message)


def _second_bingos(game: GamePlan, setup: HallSetup) -> Findings:
    for part in game.parts:
        if part.second_bingo_bp and not part.second_bingo_cents:
            message = f"Give the least that the second bingo on {part.pattern} pays."
            yield error("prize_unfinished", message)
    if game.mock and any(part.second_bingo_cents for part in game.parts):
        message = "The monitors say “No prize”, yet its second bingo is paid."
        yield warning("prize_in_mock_game", message)


def _several_faces(game: GamePlan, setup: HallSetup) -> Findings:
    needed, most = max(part.faces for part in game.parts), setup.rules.most_faces
    if needed > most and game.played_on != "paper":
        message = f"It needs {needed} faces, but the house rules allow a device only {most}."
        yield error("too_few_faces", message)


PLAY_CHECKS = [_letters, _free_numbers, _second_bingos, _several_faces]
