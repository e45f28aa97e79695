"""docs/openapi.json is what other programs were promised."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.hall.compatibility.breaks import breaks

PROMISED = Path(__file__).parents[3] / "docs/openapi.json"


@pytest.fixture(scope="module")
def promised():
    return json.loads(PROMISED.read_text(encoding="utf-8"))


def test_nothing_that_was_promised_is_broken(promised, client, db):
    assert breaks(promised, client.get("/api/v1/schema/").json()) == []


def test_a_change_to_the_snapshot_would_be_a_break(promised):
    changed = deepcopy(promised)
    del changed["components"]["schemas"]["Snapshot"]["properties"]["version"]
    assert "GET /api/v1/snapshot/ answer.version is gone" in breaks(promised, changed)


def test_the_websocket_sends_the_promised_snapshot(promised, server):
    sent = server.follow().snapshot()
    schema = {"$ref": "#/components/schemas/Snapshot", "components": promised["components"]}
    Draft202012Validator(schema).validate(sent)
