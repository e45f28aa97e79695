"""What the feed pushes during a linked game, and what a manager's pages say of it."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from floor.live.feed import Framer
from reports.selectors.replay import replay_of
from tests.floor.live.test_snapshot_cache import compared  # noqa: F401
from tests.links.play.nights import FACE_1, Following, Hosting


def page(hall, address):
    return " ".join(hall.manager.client.get(address).text.split())


def test_a_members_feed_follows_a_ball_without_reading_its_program(hall, compared):  # noqa: F811
    night = Following(hall).begin()
    night.call(FACE_1[:4])
    framer = Framer()
    framer.build()
    night.call(FACE_1[4:])
    with CaptureQueriesContext(connection) as queries:
        framer.build()
    assert not [query for query in queries if "games_part" in query["sql"].partition("JOIN")[0]]

    night.cut_off()
    assert "lost touch with Central" in hall.snapshot["link"]["games"][0]["news"]
    night.bring_back()
    night.win(1)
    assert "Held until the host closes" in page(hall, "/tonight/")
    assert hall.caller.get("console/")["cue"]["title"] == "Waiting for Central"
    night.cut_off()
    hall.close()
    assert "Finish alone" in page(hall, "/tonight/")


def test_a_hall_that_sold_nothing_offers_no_refund(hall):
    night = Hosting(hall, sheets=0).begin()
    night.call(FACE_1[:1])
    night.closes(2)
    night.do("close")
    assert hall.caller.get("console/")["cue"]["say"] == [
        "Our next game is Mini 1, on the tan paper."
    ]
    assert "This hall sold nothing for it." in page(hall, "/tonight/")


def test_a_slip_for_the_in_hall_prize_alone_is_not_listed_as_held(hall):
    night = Hosting(hall).begin()
    night.call(FACE_1[:4])
    night.closes(2)
    night.no_bingo()
    night.do("close")
    night.call(FACE_1[4:])
    night.win(1)
    night.says(2, bingo=None)
    assert night.slips == [(2_460_00, ["fro"])]
    assert "are held in every hall." in page(hall, "/put-right/")


def test_the_hosts_manager_reads_a_new_ruling(hall, compared):  # noqa: F811
    night = Hosting(hall).begin()
    night.call(FACE_1)
    night.win(1)
    night.closes(2)
    night.do("close")
    shared = (
        "The $850 main prize and the $550 pot are shared by one card here and one card at North."
    )
    assert replay_of(hall.game_id).steps[-1].words.endswith(shared)

    night.says(2, bingo=None)
    shown = hall.snapshot["link"]["games"][0]
    assert (shown["result"], shown["prizes"][0]["terms"]) == (None, "Held for a new ruling")
    assert "Held here: slip 1." in page(hall, "/tonight/")
    assert "Its slips stay held" in page(hall, f"/tonight/{hall.session['id']}/summary/")
    ruling = page(hall, "/put-right/")
    assert ruling.index("$700.00") < ruling.index("$1,400.00") < ruling.index("Apply it in every")
