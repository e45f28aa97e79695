from tests.support.races import race
from verification.claims.models import Claim
from verification.prizes.services import closing


def valid_claims_and_winners(hall):
    """A second bingo arrives from another console just as the part is closed."""
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    hall.claim(1)
    hall.ask(3)
    other_console = hall.hire("other", "caller")
    closed, _ = race(
        lambda: hall.caller.post(hall.in_game("close-part/")),
        lambda: other_console.post(hall.in_game("claims/"), card={"face_number": 4}),
        pause_after=(closing, "_require_ready"),
        people=[other_console],
    )
    return Claim.objects.filter(status="valid").count(), len(closed["closing"]["winnings"])


def test_a_claim_against_the_close_is_refused(racing_hall):
    assert valid_claims_and_winners(racing_hall) == (1, 1)


def test_without_the_lock_it_is_found_valid_and_never_paid(unlocked_hall):
    assert valid_claims_and_winners(unlocked_hall) == (2, 1)
