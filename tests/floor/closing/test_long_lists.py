"""Nothing is out of reach because a list or a chart is full."""

from datetime import timedelta

from reports.framework.results import line_charts
from sessions.selectors import sessions
from tests.support.hall import MONDAY, refused


def test_a_session_too_old_for_a_picker_is_found_by_its_date(hall, monkeypatch):
    monkeypatch.setattr(sessions, "SESSIONS_OFFERED", 1)
    hall.open()
    old = hall.session["id"]
    hall.close()
    hall.wait(24 * 3600)
    tuesday = str(MONDAY + timedelta(days=1))
    hall.session = hall.manager.post("sessions/", session_type="evening", business_date=tuesday)
    get = hall.manager.client.get
    for page in ("/records/", "/put-right/"):
        assert old not in get(page).context["sessions"]
        assert get(page, {"day": str(MONDAY)}).context["session"].id == old
    offered = get("/receipts/", {"business_date": str(MONDAY)}).context["sessions"]
    assert (len(get("/receipts/").context["sessions"]), len(offered)) == (1, 2)


def test_a_seventh_pot_goes_on_to_another_chart():
    charts = line_charts("Pots", ["May"], {name: [1] for name in "ABCDEFG"})
    assert [("".join(each.series), each.title) for each in charts] == [
        ("ABCDEF", "Pots"),
        ("G", "Pots, continued"),
    ]


def test_a_product_that_cannot_be_removed_names_every_use(hall):
    with refused("in_use") as refusal:
        hall.manager.delete("products/6-on-regular-book/")
    assert [page for page in range(1, 6) if f"Page {page}" not in refusal.message] == []
