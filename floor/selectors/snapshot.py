from floor.shapes.snapshot import LiveHall, Snapshot
from hall import clock
from hall.selectors.hall import audit_head, hall_if_set_up


def build_snapshot() -> Snapshot:
    version = audit_head().number
    hall = hall_if_set_up()
    return Snapshot(version=version, at=clock.now(), hall=hall and LiveHall.model_validate(hall))
