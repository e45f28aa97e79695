from datetime import UTC, datetime


def test_the_halls_clock_follows_the_pinned_time_zones(alberta):
    """Older tables put Alberta an hour behind this in the winter of 2027."""
    starts_at = datetime.fromisoformat(alberta.open()["starts_at"])

    assert starts_at == datetime(2027, 3, 2, 1, tzinfo=UTC)
