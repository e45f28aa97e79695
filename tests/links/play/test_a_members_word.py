"""What a member's report can, and cannot, do to a game that the host has closed."""

from links.books.rules.lines import Extras
from links.halls import HOST
from links.play.messages import Bingo, Correction, Parting, Report
from links.play.rules import host
from links.play.rules.results import settlement
from tests.links.play.test_any_order import OPENED

PEERS = [host.Peer(number, f"Hall {number}") for number in (HOST, 2, 3)]
PLAYING = Report(sales_cents=1_000_00, ready=True, log=(1, 2, 3, 4, 5))
WON = PLAYING.but(playing=False, shouts=2, bingo=Bingo(call=5, cards=2, shout=1))


def after(notice, north, *corrections, south=WON):
    """Halls 2 and 3 tied for $255, and the host plays on."""
    own = PLAYING.but(answered=notice.stops, log=PLAYING.log + corrections)
    reports = {HOST: own, 2: north, 3: south}
    return host.next_notice(notice, host.Known(PEERS, reports))


READY = host.next_notice(
    OPENED, host.Known(PEERS, dict.fromkeys((HOST, 2, 3), PLAYING.but(log=())))
)
CLOSED = after(host.award(after(host.lock(READY), WON)), WON)


def settles(notice):
    return [line.settles_cents for line in settlement(notice)]


def test_a_hall_that_gives_up_after_the_close_moves_nobodys_prize():
    assert settles(CLOSED) == [140_00, 12_50, 12_50]
    gave_up = Parting(how="gave_up")
    restored = Report(playing=False, parting=gave_up)
    assert after(CLOSED, restored) == CLOSED
    assert settles(after(CLOSED, WON.but(parting=gave_up))) == settles(CLOSED)


def test_the_host_makes_nothing_good_until_it_has_ruled_again():
    asking = after(CLOSED, WON.but(extras=Extras(miscall_cents=100_00)))
    assert settles(asking) == settles(CLOSED)
    assert settles(host.award(asking))[1] == 12_50 - 100_00


def test_a_hall_that_has_had_its_bingo_cannot_stop_play():
    assert after(CLOSED, WON.but(shouting=True)).stop is None


def test_a_bad_card_in_a_hall_that_has_parted_leaves_its_other_winner():
    alone = WON.but(parting=Parting(how="alone"))
    parted = after(CLOSED, alone)
    for shout in (1, 2):
        doubted = after(parted, alone.but(bingo=Bingo(call=5, cards=1, shout=shout)))
        assert doubted.in_doubt
        assert [win.main_cents for win in host.award(doubted).result.wins] == [85_00, 170_00]
    later = alone.but(shouts=3, bingo=Bingo(call=5, cards=1, shout=3))
    assert after(parted, later).hall(2).bingo is None


def test_a_hall_that_is_away_or_alone_keeps_its_tie_when_a_correction_moves_the_call():
    removal = Correction(action="remove", ball=1)
    south = WON.but(log=(*WON.log, removal), bingo=WON.bingo.but(call=4))
    alone = WON.but(parting=Parting(how="alone"))
    for north in (WON, alone, alone.but(corrected_to=6, bingo=south.bingo)):
        result = host.award(after(CLOSED, north, removal, south=south)).result
        assert (result.call, result.pot_won, len(result.wins)) == (4, True, 2)


def test_a_shout_that_was_wrongly_refused_wins_only_prizes_that_were_closed_before_the_loss():
    refused = PLAYING.but(shouts=1, answered=1)
    closed = after(host.award(after(host.lock(READY), refused)), refused)
    for main_open, winner in ((False, 2), (True, 3)):
        alone = refused.but(parting=Parting(how="alone", main_open=main_open))
        true = alone.but(playing=False, bingo=Bingo(call=4, cards=1, shout=1))
        [win] = host.award(after(after(closed, alone), true)).result.wins
        assert win.hall == winner
