"""What uses a product decides what it can become."""

from tests.support.hall import refused


def test_paper_that_a_game_is_played_on_cannot_become_a_ticket(hall):
    with refused("bad_input") as refusal:
        hall.manager.put(
            "products/6-on-regular-book/", name="6 ON Regular Book", kind="ticket", faces_per_page=0
        )
    assert refusal.fields["kind"].startswith("A ticket has no faces, and this is played on in ")
