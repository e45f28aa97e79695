"""The caller's side of SampleHall. Every method works the game that was started last."""

from tests.support.faces import (
    FACES,
    balls_in,
    balls_to_complete,
    balls_wanted,
    completing_ball,
    covers,
    idle_ball,
)

# All but one number of faces 1 and 2, so that either can complete on any later call.
PRECALL = "1-10 16-25 31-34 36-39 46-55 61-64 66-69 35 40"
LONGEST_WAIT_SECONDS = 4


def _covered(game):
    return {*game["calls"], *game["free"]}


class Playing:
    game_id = None

    @property
    def game(self):
        return self.caller.get(self.in_game())

    @property
    def snapshot(self):
        return self.caller.get("snapshot/")

    def in_game(self, address=""):
        return f"games/{self.game_id}/{address}"

    def listed(self, name):
        return next(game for game in self.caller.get(self.at("games/")) if game["name"] == name)

    def pot(self, name):
        """As the monitors show it."""
        return next(pot for pot in self.snapshot["pots"] if pot["name"] == name)

    def indicator(self, ball, pot="loonie"):
        self.caller.post(self.at("indicator/"), pot=pot, ball=ball)

    def _begin(self, game):
        if game["lucky_pots"] or game["precall_balls"]:
            for pot in self.caller.get(self.at("pots/")):
                if pot["won_by"] == "lucky_number" and pot["indicator"] is None:
                    self.indicator(75, pot["code"])
        self.game_id = game["id"]
        return self.caller.post(self.in_game("start/"))

    def precall(self, balls=PRECALL, name="Bonanza"):
        self._begin(self.listed(name))
        return self.call(balls)

    def start(self, name):
        """The indicator is O75 unless one was drawn, and a pre-call is made if one is due."""
        game = self.listed(name)
        if game["precall_balls"] and game["status"] == "waiting":
            self.precall(name=name)
        return self._begin(game)

    def ask(self, times=1):
        for _ in range(times):
            self.caller.post(self.in_game("asks/"))

    def call(self, balls):
        """A list, or text such as "B1 16 31-34". It asks for claims wherever play stops."""
        game = self.game
        for ball in balls_in(balls) if isinstance(balls, str) else balls:
            if game["step"] == "ask" and not self._bingos(game):
                self.ask()
            if game["wait_ends_at"]:
                self.wait(LONGEST_WAIT_SECONDS)
            number = len(game["calls"]) + 1
            game = self.caller.post(self.in_game("balls/"), ball=ball, call_number=number)
        return game

    def correct(self, ball, other=None, action="replace", who=None, **how):
        correction = {"action": action, "ball": ball, "other": other, **how}
        return (who or self.caller).post(self.in_game("corrections/"), **correction)

    def find_bad(self, face, **how):
        """A manager records each card of that face that has been claimed in this game."""
        closings = self.caller.get(self.in_game("closings/"))
        claims = [claim for each in (self.game, *closings) for claim in each["claims"]]
        cards = {
            claim["second_copy"]: claim["id"]
            for claim in claims
            if face in claim["face_numbers"] and claim["status"] != "withdrawn"
        }
        assert cards, f"Face {face} has not been claimed."
        for claim in cards.values():
            finding = {"reason": "It was altered.", "face_number": face, **how}
            self.manager.post(f"claims/{claim}/bad-card/", **finding)

    def apply_ruling(self):
        version = self.manager.get(self.in_game("ruling/"))["version"]
        return self.manager.post(self.in_game("ruling/"), version=version)

    def call_on_to(self, call):
        game = self.game
        while len(game["calls"]) < call and game["to_come"]:
            game = self.call(game["to_come"][:1])

    def call_idly_to(self, call):
        """With balls that complete no face, for as long as there are any."""
        game = self.game
        ways = self._ways(game)
        while len(game["calls"]) < call:
            game = self.call([idle_ball(ways, _covered(game), game["to_come"])])

    def _ways(self, game):
        parts = self.caller.get(self.in_game("patterns/"))
        return next(part["ways"] for part in parts if part["id"] == game["part_id"])

    def complete(self, face, on_call, rivals=()):
        game = self.game
        indicators = [pot["indicator"] for pot in self.caller.get(self.at("pots/"))]
        state = {"free": game["free"], "to_come": game["to_come"], "rivals": rivals}
        ways = self._ways(game)
        self.call(balls_to_complete(face, ways, game["calls"], on_call, indicators, **state))

    def claim(self, face, receipts=(), signed=True, **card):
        """`receipts` are as `sell` gave them."""
        codes = [str(receipt["number"]) for receipt in receipts]
        proof = {"receipts": codes, "ticket_signed": signed} if codes else None
        card = {"face_number": face, **card}
        return self.caller.post(self.in_game("claims/"), card=card, proof=proof)

    def claim_on_any_paper(self, face, receipts=(), **card):
        """Where the checker is asked which paper, it is the first that the receipts allow."""
        from tests.support.hall import Refused  # That module imports this one.

        papers = [card.pop("product", None)]
        while True:
            try:
                return self.claim(face, receipts, product=papers.pop(0), **card)
            except Refused as refusal:
                if refusal.code == "which_paper":
                    papers = [paper["product"] for paper in refusal.details["papers"]]
                elif not (refusal.code == "wrong_level" and papers):
                    raise

    @staticmethod
    def _bingos(game):
        return [claim for claim in game["claims"] if claim["status"] in ("unchecked", "valid")]

    def close_part(self):
        """The rest of the closing procedure. None if a bad bingo reopened the part."""
        verified = False
        while True:
            game = self.game
            if verified and game["step"] == "ask" and self.jurisdiction == "alberta":
                return None
            if game["wait_ends_at"]:
                self.wait(LONGEST_WAIT_SECONDS)
            if game["step"] == "ask" and self._bingos(game):
                self.ask()
            elif game["step"] == "verify":
                claim = next(each for each in game["claims"] if each["status"] == "unchecked")
                self.caller.post(f"claims/{claim['id']}/verify/")
                verified = True
            elif closing := self.caller.post(self.in_game("close-part/"))["closing"]:
                return closing

    def win_part(self, receipts=()):
        """Someone with no ticket wins the open part, too late for any count."""
        game, listed = self.game, self.listed(self.game["name"])
        part = next(part for part in listed["parts"] if part["id"] == game["part_id"])
        spent = {
            face
            for closing in self.caller.get(self.in_game("closings/"))
            for claim in closing["claims"]
            if part["carry_on"] or claim["bad_card"]
            for face in claim["face_numbers"]
        }
        fresh = [n for n in FACES if (n > 100) == listed["dual"] and n not in spent]
        ways = self._ways(game)
        pots = self.caller.get(self.at("pots/"))
        hot_balls = {pot["indicator"] for pot in pots if pot.get("no_ticket")}
        # A hot ball needs no ticket, so it must not be the one that completes a face.
        fresh.sort(
            key=lambda face: (completing_ball(face, ways, game, hot_balls) in hot_balls, -face)
        )
        first, *more = faces = fresh[: part["faces"]]
        for face in faces:
            while not covers(face, ways, _covered(game)):
                game = self.call(balls_wanted(face, ways, game, hot_balls)[:1])
        for pot in pots:
            if pot["code"] == part["pot"] and not part["carry_on"]:
                self.call_on_to(pot["count"] + 1)
        self.claim_on_any_paper(first, receipts, more_faces=[{"face_number": n} for n in more])
        return self.close_part()

    def play(self, name, receipts=()):
        """Plays out what is left of a game, and answers with its closings."""
        game = self.listed(name)
        self.game_id = game["id"]
        if game["status"] != "playing":
            self.start(name)
        closings = []
        while self.game["status"] == "playing":
            closings.append(self.win_part(receipts))
        return closings
