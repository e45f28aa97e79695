"""The fuzzer never gives a hall another machine to call."""

import json

from benchmarks.fuzz.confining import confined
from tests.support.processes import CHECKOUT


def test_every_route_that_takes_a_links_address_gets_the_halls_own():
    schema = json.loads((CHECKOUT / "docs/openapi.json").read_bytes())
    shapes = ("NewLink", "NewAddress", "NewInvitation", "PastedInvitation")
    paths = [
        path
        for path, methods in schema["paths"].items()
        for method in methods.values()
        if any(f'/{shape}"' in json.dumps(method.get("requestBody")) for shape in shapes)
    ]
    assert len(paths) == 5
    for path in paths:
        sent = confined(path, {"address": "hall.example.org", "port": 2222}, 5000)
        assert sent == {"address": "127.0.0.1:5000", "port": 5000}
        assert confined(path, {"code": "BINGOLINK"}, 5000)["address"] == "127.0.0.1:5000"
        assert confined(path, b'{"address": "hall.example.org"}', 5000) == b"{"
    assert confined("/api/v1/hall-details/", {"address": "Main"}, 5000) == {"address": "Main"}
