"""This benchmark times a linked game's balls, and then plays games while halls are killed."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, cycle, islice
from random import Random

from benchmarks.linked import checking
from benchmarks.linked.checking import Disagreement
from benchmarks.linked.faults import Faults
from benchmarks.linked.halls import Link, LinkedHall
from benchmarks.linked.playing import Game
from benchmarks.linked.scripts import LEFT_OUT, PARTED, Losing, Perm, Script, Terms, Writer
from benchmarks.linked.tally import Outcome, Tally
from benchmarks.linked.timing import WARM_UP, TimedGame
from benchmarks.rig.bench import Bench, Fault, Figures, median, percentile, ratio, say

HALLS = 10
GAMES = 8  # They are played in two sessions.
TIMED_BALLS = 50
# The price gives shares and ties with odd cents.
TERMS = Terms(price_cents=2_35, pot_count=18)
# Each is the first bingo's call, counted from the pot's, and a correction after the close. An
# insertion there takes the pot away, and a removal gives it.
ENDINGS = (
    (0, "insert"),
    (-2, None),
    (1, "remove"),
    (-1, "spoil"),
    (3, "replace"),
    (0, None),
    (4, None),
    (2, "spoil"),
)


def _scripts(writer: Writer, dice: Random) -> Iterator[Script]:
    losses: list[Losing | None] = [*LEFT_OUT, *PARTED, None, None]
    for (past_count, correction), how in zip(
        cycle(ENDINGS), cycle(dice.sample(losses, len(losses))), strict=False
    ):
        yield writer.eventful_game(TERMS.pot_count + past_count, how, correction)


def _what_happened(game: Game, outcome: Outcome) -> Counter[str]:
    script, (_, pot_won, wins) = game.script, outcome.result
    how = script.loss.how if script.loss else None
    return Counter(
        games=1,
        ties_across_halls=len(wins) > 1,
        pots_won=pot_won,
        false_shouts=len(script.false_shouts),
        shouts_that_crossed=game.crossed,
        halls_left_out=how in LEFT_OUT,
        halls_that_finished_alone=how in PARTED,
        corrections=script.correction is not None,
    )


def _falsify(hall: LinkedHall) -> None:
    """Put one ball, one slip and one transfer wrong in a hall's database."""
    with closing(sqlite3.connect(hall.database, timeout=30)) as database, database:
        run = database.execute
        triggers = dict(run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        for name in triggers:
            run(f'DROP TRIGGER "{name}"')
        [(game, drawn)] = run("SELECT id, drawn FROM games_game WHERE turn > 0 LIMIT 1")
        first, second, *rest = json.loads(drawn)
        swapped = json.dumps([second, first, *rest])
        run("UPDATE games_game SET drawn = ? WHERE id = ?", [swapped, game])
        for table, which in (
            ("verification_prize", "1"),
            ("ledger_transfer", "credit GLOB 'link:*'"),
        ):
            row = f"SELECT min(id) FROM {table} WHERE {which}"
            run(f"UPDATE {table} SET amount_cents = amount_cents + 1 WHERE id = ({row})")
        for statement in triggers.values():
            run(statement)


def run(bench: Bench) -> Figures:
    dice, halls = Random(bench.seed), bench.size(HALLS, 3)
    link = Link(bench, TERMS, halls=halls)
    writer, tally = Writer(Perm(link.host.facts["faces"], link.ways), halls, dice), Tally(TERMS)

    say("Timing balls")
    balls = bench.size(TIMED_BALLS, 10)
    timed = TimedGame(link, writer.game(dict.fromkeys(link.halls, WARM_UP + balls)), Random(0))
    timed.time_an_unlinked_game(balls // 2)
    timed.play()
    timed.time_an_unlinked_game(balls // 2)
    played: list[tuple[Game, Outcome]] = [(timed, tally.add(timed.script))]
    local, last_hall, unlinked = map(median, (timed.local, timed.last_hall, timed.unlinked))
    say(f"The last hall {last_hall} ms, the host {local} ms, and unlinked {unlinked} ms")

    games = bench.size(GAMES, 4)
    link.add_games(games // 2 - link.games)
    link.go_through_a_proxy(dice)
    faults, happened = Faults(link, Random(dice.random())), Counter[str]()
    found: list[Disagreement] = []
    for script in islice(_scripts(writer, dice), games):
        with faults:
            game = Game(link, script)
            game.play()
        outcome = tally.add(script)
        played.append((game, outcome))
        happened.update(_what_happened(game, outcome))
        found += checking.once_settled(partial(checking.of_ledgers, link, outcome))
        say(f"Game {happened['games']}: {faults.done.total()} faults, {len(found)} disagreements")
    with faults:
        link.host.post(f"{link.host.link}statements/", month=link.host.facts["today"])

    def of_everything() -> Iterator[Disagreement]:
        games = (checking.of_game(*each) for each in played)
        ledgers = checking.of_ledgers(link, played[-1][1])
        return chain(checking.of_statements(link, tally), ledgers, *games)

    say("Comparing and auditing")
    found += checking.once_settled(of_everything)
    for each in found:
        say(each.words)
    audit_ok = all(link.each(LinkedHall.audit_passes).values())
    errors_logged = link.tracebacks()

    say("The control: one hall's database is falsified")
    _falsify(link.members[0])
    control = Counter(each.kind for each in of_everything())
    if len(control) < 3 or link.members[0].audit_passes():
        raise Fault(f"The checks missed what the control falsified. They found {control}.")
    done = faults.done
    return {
        "halls": halls,
        "faults": done.total(),
        "disagreements": len(found),
        "audit_ok": audit_ok,
        "ball_vs_local": ratio(last_hall, local),
        "ball_vs_unlinked": ratio(last_hall, unlinked),
        "last_hall_ms": last_hall,
        "last_hall_p95_ms": percentile(timed.last_hall, 0.95),
        "local_ms": local,
        "unlinked_ms": unlinked,
        "kills": done["host_kills"] + done["member_kills"],
        "host_kills": done["host_kills"],
        "cuts": done["cuts"] + done["drops"],
        "errors_logged": errors_logged,
        "control_disagreements": control.total(),
        "played": dict(happened),
        "seed": bench.seed,
    }
