"""These hooks point most of schemathesis's requests at real records, to get past a 404."""

import json
import os
import re
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

import schemathesis

from benchmarks.fuzz.confining import confined
from benchmarks.fuzz.steering import Steering

FOLDER = Path(os.environ["FUZZ_FOLDER"])
KNOWN = json.loads((FOLDER / "known.json").read_text())
VALUES: dict[str, list[Any]] = KNOWN["values"]
# With these done to the open session, every later request would be refused at the door.
ENDS_THE_NIGHT = re.compile(r"/sessions/\{session_id\}/(end|abandon|close)/")
MOSTLY = 0.85
# A few wrong PINs would lock the approver out, and the fuzzer's own device must not be disabled.
ALWAYS = ("approval", "pin", "device_id")

_dice = Random(1)


def _append(name: str, line: object) -> None:
    with (FOLDER / name).open("a") as lines:
        lines.write(f"{line}\n")


_steering = Steering(KNOWN, _dice, lambda status: _append("steering.txt", status))


def _fit_to_the_hall(case: Any) -> None:
    """Make a sale, ball or claim agree with the hall as it stands.

    Half of the time the fuzzer's other fields are dropped, since any one of them can be refused.
    """
    if fitted := _steering.fit(f"{case.method} {case.path}"):
        places, fields = fitted
        case.path_parameters.update(places)
        case.body = (case.body if _dice.random() < 0.5 else {}) | fields


def _real(name: str, value: Any) -> Any:
    if name in ALWAYS or _dice.random() < MOSTLY:
        if name in VALUES:
            return _dice.choice(VALUES[name])
        if name.endswith("_id"):
            return _dice.randint(1, 4)
    return _with_real_parts(value)


def _with_real_parts(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _real(name, each) for name, each in value.items()}
    return [_with_real_parts(each) for each in value] if isinstance(value, list) else value


@schemathesis.hook
def before_call(_context: Any, case: Any, _options: Any) -> None:
    for word, name in re.findall(r"([\w-]*)[/.]\{(\w+)\}", case.path):
        if name == "number" and word not in VALUES:
            case.path_parameters[name] = _dice.randint(1, 30)
        else:
            known_as = word if name in ("code", "key", "name", "number") else name
            case.path_parameters[name] = _real(known_as, case.path_parameters[name])
    if ENDS_THE_NIGHT.search(case.path):
        case.path_parameters["session_id"] = 1
    for ending, places in KNOWN.get("aims", {}).items():
        if case.path.endswith(ending):
            case.path_parameters.update(places)
    case.query, case.body = _with_real_parts(case.query), _with_real_parts(case.body)
    if isinstance(case.body, dict) and _dice.random() < MOSTLY:
        _fit_to_the_hall(case)
    if case.path.startswith("/api/v1/play/"):
        case.headers["Authorization"] = f"Bearer {KNOWN['device_token']}"
    if "Idempotency-Key" in case.headers and _dice.random() < MOSTLY:
        case.headers["Idempotency-Key"] = uuid4().hex
    case.body = confined(case.path, case.body, KNOWN["link_port"])  # This must come last.


@schemathesis.hook
def after_call(_context: Any, case: Any, response: Any) -> None:
    _append("answers.txt", f"{response.status_code} {case.method} {case.path}")
