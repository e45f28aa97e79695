import json
from urllib.request import urlopen

from tests.support.server import following


def test_one_command_gives_a_visitor_a_hall_in_play(installation):
    demo = installation.start("demo", "--port", "0")

    with following(demo.url) as monitor:
        first = monitor.snapshot()
        assert first["hall"]["practice"]
        monitor.snapshot(lambda snapshot: snapshot["game"] and snapshot["game"]["calls"])
    with urlopen(f"{demo.url}/api/v1/prices/") as prices:
        assert len(json.load(prices)["sessions"]) == 1
    assert "already running" in installation.run("simulate").stderr
    demo.stop()
    assert "Traceback" not in demo.output
