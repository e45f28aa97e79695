from django.db import transaction

from tests.rulebook.night import CROWD, phrase, refused_as
from tests.support.hall import Refused
from tests.support.play import LONGEST_WAIT_SECONDS

CLAIM_REFUSALS = ("card_repeated", "part_closed", "not_in_play", "ball_due", "proof_needed")
RIVALS = (1, 2, 3)  # These faces share no number, so a scenario can complete them in turn.


@phrase("the <pot> indicator is <ball>")
def indicator(night, pot, ball):
    hall, code = night.hall, night.pot_code(pot)
    if any(
        each["code"] == code and each["indicator"] for each in hall.caller.get(hall.at("pots/"))
    ):
        hall.manager.post(hall.at("indicator/"), pot=code, ball=ball, correction=True)
    else:
        hall.indicator(ball, code)


@phrase("the Bonanza pre-call is <balls>")
def precall(night, balls):
    assert night.hall.precall(balls)["status"] == "suspended"


@phrase('"<name>" starts')
def start(night, name):
    night.hall.start(name)


@phrase("the caller calls <balls>")
def call(night, balls):
    night.hall.call(balls)


@phrase("the caller cannot call <ball>")
def cannot_call(night, ball):
    with refused_as("ball_repeated", "claim_open", "not_in_play", "no_balls_left"):
        night.hall.call([ball])


@phrase("face <n> completes on call <k>")
def complete(night, n, k):
    night.hall.complete(n, k, rivals=[face for face in RIVALS if face != n])


@phrase("the caller calls on to call <k>")
def call_on(night, k):
    night.hall.call_idly_to(k)


@phrase("the record reads <balls>")
def record_reads(night, balls):
    assert night.hall.game["calls"] == balls


@phrase("the <pot> number is <ball>")
def lucky_number(night, pot, ball):
    assert night.hall.pot(pot)["lucky_number"] == ball


@phrase("there is no <pot> number")
def no_lucky_number(night, pot):
    assert night.hall.pot(pot)["lucky_number"] is None


def claim_faces(night, player, face, *more, **how):
    how["more_faces"] = [{"face_number": each} for each in more]
    night.players.add(player)
    key = (night.hall.game_id, player)
    earlier = night.claims[key]["id"] if key in night.claims else None
    receipts = night.receipts[player]
    night.claim = night.hall.claim_on_any_paper(face, receipts, same_player_as=earlier, **how)
    night.claims.setdefault(key, night.claim)
    if night.claim["status"] != "valid":
        night.turned_down[player, frozenset([face, *more])] = night.claim["id"]
    return night.claim


def upheld(night, player, *faces):
    """Their earlier bingo on this face, if a correction has put it back on the table."""
    earlier = night.turned_down.pop((player, frozenset(faces)), None)
    claims = night.hall.game["claims"] if earlier else []
    return next((c for c in claims if (c["id"], c["status"]) == (earlier, "valid")), None)


@phrase("<player> claims face <n>")
def claim(night, player, n):
    night.claim = upheld(night, player, n) or claim_faces(night, player, n)


@phrase('<player> claims face <n> on "<product>"')
def claim_on_paper(night, player, n, product):
    code = next(p["code"] for p in night.hall.manager.get("products/") if p["name"] == product)
    night.claim = upheld(night, player, n) or claim_faces(night, player, n, product=code)


@phrase("<player> claims face <n> with an unsigned ticket")
def claim_unsigned(night, player, n):
    claim_faces(night, player, n, signed=False)


@phrase("<player> claims a second copy of face <n>")
def claim_second_copy(night, player, n):
    claim_faces(night, player, n, second_copy=True)


def _last_claim(night):
    """As it is now, since a correction may have changed it."""
    hall = night.hall
    closings = hall.caller.get(hall.in_game("closings/"))
    claims = [claim for each in (hall.game, *closings) for claim in each["claims"]]
    return next((claim for claim in claims if claim["id"] == night.claim["id"]), night.claim)


def _verdict(night, claim):
    """Alberta verifies after the close. A good bingo's is taken back, so others can still claim."""
    if claim["status"] != "unchecked":
        return claim
    hall = night.hall
    with transaction.atomic():
        hall.ask(2)
        hall.wait(LONGEST_WAIT_SECONDS)
        hall.caller.post(hall.in_game("close-part/"))
        claim = hall.caller.post(f"claims/{claim['id']}/verify/")
        transaction.set_rollback(claim["status"] == "valid")
    return claim


@phrase("the claim is valid")
def claim_is_valid(night):
    assert _verdict(night, _last_claim(night))["status"] == "valid"


@phrase("the claim is not valid")
def claim_is_not_valid(night):
    assert _verdict(night, _last_claim(night))["status"] == "invalid"


@phrase("the claim completed on call <k>")
def claim_completed_on(night, k):
    assert _verdict(night, _last_claim(night))["completed_on"] == k


@phrase("<player> cannot win with face <n>")
def cannot_win(night, player, n):
    try:
        assert _verdict(night, claim_faces(night, player, n))["status"] == "invalid"
    except Refused as refusal:
        assert refusal.code in CLAIM_REFUSALS, refusal


@phrase("the caller has asked <n> times?")
def has_asked(night, n):
    night.hall.ask(n)


@phrase("the part cannot be closed")
def cannot_close(night):
    with refused_as("no_winner", "claim_unchecked", "ask_first", "too_soon", "not_in_play"):
        night.hall.caller.post(night.hall.in_game("close-part/"))


@phrase("the part is closed")
def close_part(night):
    night.part_id = night.hall.game["part_id"]
    night.closing = night.hall.close_part() or night.closing


@phrase("the part is still open")
def still_open(night):
    game = night.hall.game
    this_game = [part["id"] for part in night.hall.listed(game["name"])["parts"]]
    assert game["status"] == "playing"
    assert night.part_id == game["part_id"] or night.part_id not in this_game


@phrase("the game is over")
def game_is_over(night):
    assert night.hall.game["status"] in ("finished", "abandoned")


@phrase('"<name>" is played')
def is_played(night, name):
    for closing in night.hall.play(name, night.receipts[CROWD]):
        night.closing = closing
