"""A hall of an earlier release is understood, or else is told that the releases differ."""

import json
from itertools import product

from links.halls import HOST
from links.wire.protocol import PROTOCOL
from tests.releases.messages import SHAPES, protocol_now, understood
from tests.releases.test_releases import lost, read, recorded

RAISE_IT = "A released hall would be misread. Undo that, or raise PROTOCOL."


@recorded("protocol.json")
def test_a_released_protocol_is_unchanged_or_has_a_higher_number(file):
    then, now = read(file), protocol_now()
    for name, text in then["greetings"].items():
        said = SHAPES[name].model_validate_json(text)
        assert lost(json.loads(text), said.model_dump(mode="json")) == []
    changed = lost(then["language"], now["language"]) + lost(now["language"], then["language"])
    assert then["protocol"] < PROTOCOL or (then["protocol"], changed) == (PROTOCOL, []), RAISE_IT


@recorded("*-messages.json")
def test_a_released_halls_messages_mean_the_same_while_the_protocol_does(file):
    then = read(file)
    said = {(each["topic"].partition(":")[0], each["hall"] == HOST) for each in then["messages"]}
    assert said >= set(product(("game", "statement"), (True, False)))
    for each in then["messages"] if then["protocol"] == PROTOCOL else []:
        now = understood(each["topic"], each["hall"], each["body"])
        assert json.loads(now["body"]) == json.loads(each["body"]), RAISE_IT
        assert now["cents"] == each["cents"], RAISE_IT
