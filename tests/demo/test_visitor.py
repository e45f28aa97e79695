from django.test import Client

from games.models import Game
from tests.support.hall import refused
from tests.support.players import Player
from turbo.models import TurboGame
from turbo.selectors import switched_on
from turbo.services.running import take_step


def seated():
    visitor = Player(None, "")
    seat = visitor.post("practice/device/")
    token = visitor.post("play/pair/", code=seat["pairing_code"])["token"]
    visitor._client = Client(headers={"Authorization": f"Bearer {token}"})
    return visitor


def test_a_visitor_gets_faces_and_the_robots_play_turbo_with_them(practice):
    practice.run(2)
    visitor = seated()
    own = visitor.get("play/")
    assert [(game["name"], bool(game["faces"])) for game in own["games"]] == [("Page 1", True)]
    assert own["account"]["balance_cents"] > 50_00

    first = visitor.get("play/turbo/")["games"][0]["id"]
    visitor.post("play/turbo/cards/", game_ids=[first], cards=1, total_cents=1_00)
    practice.run_until(lambda: switched_on().due_at)
    while TurboGame.objects.get(id=first).status != "won":
        take_step(due_at=switched_on().due_at)
        practice.run(seconds=3)
        assert not Game.objects.exclude(status="waiting").exists()

    practice.run_until(Game.objects.filter(status="playing").exists, seconds=17)
    assert switched_on().due_at is None


def test_a_real_hall_seats_no_visitor(hall):
    with refused("not_practice"):
        seated()
