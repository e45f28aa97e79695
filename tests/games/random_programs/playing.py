"""A weekly game, played on the product's pure rules and a tally, which must agree at each step."""

from collections import Counter
from dataclasses import asdict, astuple
from datetime import date, timedelta
from math import inf
from random import Random

from games.models import Game, Part
from games.rules.faces import generate_faces
from games.rules.patterns import squares
from progressives.rules import money
from progressives.rules.consolation import capped_consolation
from progressives.rules.play_offs import latest_reached
from progressives.rules.state import Occasion
from tests.games.random_programs import tally
from tests.games.random_programs.making import WAYS, random_program
from verification.claims.models import Claim
from verification.claims.selectors.claims import shares_for, verdict_on
from verification.prizes.rules.awards import Pot
from verification.rulings.rules import Bingo, Close, LuckyPot, PartTerms, judge_game

FIRST_FRIDAY = date(2027, 1, 1)
LEVELS_BP = (50_00, 100_00, 100_00, 200_00, 300_00)


class PotInPlay:
    """A pot on the product's rules, with its book beside it."""

    def __init__(self, plan):
        self.plan, self.state, self.book = plan, money.new_pot(plan), tally.PotBook(plan)
        self.put_in, self.paid = plan.start_cents, 0

    def _move(self, change):
        self.state = change.state
        self.put_in += change.added_cents + change.guarantee_cents
        self.paid += change.paid_cents

    def play(self, day, sales_cents):
        plan, share = self.plan, money.share_from(self.plan, sales_cents)
        since = max(FIRST_FRIDAY, day - timedelta(weeks=9))
        self.play_off_on = latest_reached(
            plan.play_offs, since=since, day=day, session_type="evening", order=["evening"]
        )
        on = Occasion(day, (day - (self.state.capped_on or day)).days, self.play_off_on)
        stake = money.stake(plan, self.state, share_cents=share, on=on)
        assert astuple(stake) == self.book.play(day, sales_cents)
        self._move(money.complete(plan, self.state, share_cents=share, on=day))
        self.terms = Pot(plan, *astuple(stake))

    def settle(self, day, won, unplayed_cents):
        """`unplayed_cents` are the product's figure and the book's."""
        if won:
            facts = {"prize_cents": self.terms.prize_cents, "play_off_on": self.play_off_on}
            self._move(money.win(self.plan, self.state, unplayed_cents=unplayed_cents[0], **facts))
            self.book.pay(unplayed_cents[1])
        else:
            self._move(money.go_unwon(self.plan, self.state, on=day))
            self.book.go_unwon()
        assert (self.put_in, self.paid) == (self.book.put_in, self.book.paid)
        assert self.put_in == self.state.balance_cents + self.state.seed_cents + self.paid


class Club:
    """`devices` pairs what a device is given with what the verifier says that it should show."""

    def __init__(self, seed):
        rng = Random(seed)
        self.rng, self.devices, self.seen = rng, [], Counter()
        self.game, pots, self.rules = random_program(rng, seed)
        self.jackpot, self.hot = PotInPlay(pots["jackpot"]), PotInPlay(pots["hot"])
        [self.part] = self.game.parts
        self.ways = [list(squares(way)) for way in WAYS[self.part.pattern]]
        # Each player has enough faces to be in the last of a part's three closes.
        each = 3 * self.part.faces
        self.faces = generate_faces(3 * each, dual=self.game.papers[0].dual, rng=rng)
        self.hands = [range(player * each, (player + 1) * each) for player in range(3)]

    def play_years(self, years):
        for week in range(52 * years):
            day = FIRST_FRIDAY + timedelta(weeks=week)
            for pot in (self.jackpot, self.hot):
                pot.book.note_date(day)
            if self.rng.random() > 0.1:
                Night(self, day, with_devices=week % 5 == 0).play()


class Night:
    def __init__(self, club, day, with_devices):
        self.club, self.day, self.with_devices = club, day, with_devices
        rng, game, jackpot = club.rng, club.game, club.jackpot
        self.sales, self.drawn = rng.randint(0, 600_00), rng.sample(range(1, 76), 75)
        self.levels = rng.choices(LEVELS_BP, k=3)
        self.calls, covered = tally.run_of_balls(game, day, self.drawn)
        self.done = [tally.completed_on(face, club.ways, covered) for face in club.faces]
        # A ball drawn at random would seldom be won on.
        self.indicator = self.ball_of(rng.choice(sorted(self.done)[:8])) or 75
        self.calling = game.calling(club.rules, day.day)
        assert list(self.calling.record(self.drawn).calls) == self.calls

        at_cap = jackpot.plan.capped_consolation if jackpot.book.at_cap else None
        self.own_prize = at_cap or club.part.prize
        prize = capped_consolation(jackpot.plan, jackpot.state) or club.part.prize
        self.part = Part(
            game=Game(bonuses=[each.model_dump() for each in game.bonuses], **asdict(self.calling)),
            ways=WAYS[club.part.pattern],
            faces=club.part.faces,
            frozen_prize=prize.model_dump(),
            prize_cents=prize.worth(sales_cents=self.sales, attendance=0),
        )
        self.spent, self.claims, self.closes, self.due = set(), {}, [], []
        self.won, self.unplayed_cents = set(), 0

    def ball_of(self, call):
        return self.calls[call - 1] if 0 < call < inf else None

    def best_faces(self, player):
        unspent = (face for face in self.club.hands[player] if face not in self.spent)
        return sorted(unspent, key=self.done.__getitem__)[: self.part.faces]

    def play(self):
        club = self.club
        for pot in (club.jackpot, club.hot):
            pot.play(self.day, self.sales)
        terms = PartTerms(
            id=1,
            name="Part",
            prize_cents=self.part.prize_cents,
            must_go_pots=["hot"],
            jackpot=club.jackpot.terms,
            second_bingo_cents=club.part.second_bingo_cents,
        )
        stage, call = "", 0
        while stage != "closed":
            hands = {player: self.best_faces(player) for player in range(3)}
            done = {player: self.done[hand[-1]] for player, hand in hands.items()}
            slept = club.rng.choice([0, 0, 1, 5])
            call = min(max(call, min(done.values())) + slept, len(self.calls))
            winners = {player: on for player, on in done.items() if on <= call}
            self.show_on_devices(call)
            bingos = [self.claim(player, hands[player], call) for player in winners]
            assert [bingo.completed_on for bingo in bingos] == list(winners.values())
            self.closes.append(Close(len(self.closes) + 1, terms, bingos))
            self.spent.update(*(hands[player] for player in winners))
            stage = self.close_in_the_tally(stage, winners, call)

        judgement = judge_game(self.closes, [LuckyPot(club.hot.terms)])
        assert judgement.stages[1] == "closed"
        assert [self.slips(judgement.awards[close.id]) for close in self.closes] == self.due
        unplayed = (judgement.unplayed_cents[1], self.unplayed_cents)
        club.jackpot.settle(self.day, "jackpot" in self.won, unplayed)
        club.hot.settle(self.day, "hot" in self.won, (0, 0))

    def card(self, faces, **facts):
        first, *more = ({"squares": self.club.faces[n], "face_number": n} for n in faces)
        return Claim(part=self.part, more_faces=more, **first, **facts)

    def claim(self, player, faces, call):
        calls, game, number = self.calls[:call], self.part.game, len(self.claims) + 1
        claim = self.claims[number] = self.card(
            faces, id=number, same_player_as_id=player + 1, pay_level_bp=self.levels[player]
        )
        completed_on = verdict_on(claim, calls).completed_on
        claim.bonus = game.bonus_for(completed_on, calls)
        return Bingo(
            claim=number,
            faces=frozenset(faces),
            turn=call,
            claimed_on=call,
            completed_on=completed_on,
            prize_cents=self.part.prize_at(game, calls),
            lucky_calls={"hot": self.club.hot.plan.winning.lucky_call(self.indicator, calls)},
        )

    def slips(self, awards):
        """What the product pays each player at one close, by pot, with None for the part's own."""
        return {
            (award.pot, player - 1): sum(shares)
            for award in awards
            for player, shares in shares_for(
                award.kind,
                award.cents,
                [self.claims[each] for each in award.claims],
                self.club.rules,
                one_each=award.pot == "hot",
            ).items()
        }

    def close_in_the_tally(self, stage, winners, call):
        """Note what is due at this close, and answer with what is played for next."""
        club, due = self.club, {}
        jackpot, hot, after = club.jackpot.terms, club.hot.terms, club.jackpot.plan.after_win

        def share_pot(pot, players):
            on_time = [p for p in players if winners[p] == call or not pot.plan.last_number]
            players = list(winners) if pot.must_go else on_time
            for player in players:
                due[pot.plan.code, player] = tally.share(pot.prize_cents, len(players), club.rules)
                self.won.add(pot.plan.code)
            return players

        in_time = [] if stage else share_pot(jackpot, winners if call <= jackpot.count else [])
        if "hot" not in self.won:
            share_pot(hot, [p for p, on in winners.items() if self.ball_of(on) == self.indicator])
        others = [player for player in winners if after == "pay_both" or player not in in_time]
        cents = tally.prize(self.own_prize, self.sales, self.calls[:call])
        cents = club.part.second_bingo_cents if stage == "second" else cents
        for player in others:
            share = tally.share(cents, len(others), club.rules, self.levels[player])
            if not (club.rules.bonus_needs_sole_winner and others[1:]):
                share = tally.with_bonus(share, club.game, self.ball_of(winners[player]))
            due[None, player] = share
        self.due.append(due)
        club.seen.update({pot or stage or self.own_prize.kind for pot, _ in due})
        club.seen.update(tie=bool(winners.keys() - {min(winners)}), must_go=jackpot.must_go)
        if not others and after == "seed_next":
            self.unplayed_cents = cents
        if not others and after == "carry_on":
            return "consolation"
        return "second" if club.part.second_bingo_cents and stage != "second" else "closed"

    def show_on_devices(self, call):
        """Give each player's device the game as it stood on this call, and on the one before."""
        for upto in {max(call - 1, 0), call} if self.with_devices else ():
            balls = self.drawn.index(self.calls[upto - 1]) + 1 if upto else 0
            record = self.calling.record(self.drawn[:balls])
            for player, hand in enumerate(self.club.hands):
                faces = [{"number": n, "squares": self.club.faces[n]} for n in hand]
                view = {
                    "mine": {"faces": faces, "spent": list(self.spent)},
                    "ways": self.part.ways,
                    "calls": record.calls,
                    "acknowledged": record.calls,
                    "free": record.free,
                    "facesNeeded": self.part.faces,
                }
                verdicts = {
                    str(n): self.part.check_face(self.club.faces[n], record.calls)
                    for n in hand
                    if n not in self.spent
                }
                best = verdict_on(self.card(self.best_faces(player)), record.calls)
                marks = {n: [each.covered, each.missing] for n, each in verdicts.items()}
                shows = {"bingo": best.completed_on is not None, "faces": marks}
                self.club.devices.append((view, shows))
