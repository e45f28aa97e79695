import gc
import os
import shutil
from collections import Counter

import pytest
from django.conf import settings
from django.core.cache import cache
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from core import timekeeping

pytest_plugins = [
    "tests.support.processes",
    "tests.support.browser",
    "tests.support.hall",
    "tests.support.postgres",
    "tests.support.races",
    "tests.support.redis",
    "tests.support.server",
]

THE_WHOLE_NIGHT = "test_a_whole_night.py"
# These are slow, and the simulator and each subject's tests take the same services to PostgreSQL.
ONE_DATABASE_IS_ENOUGH = {
    "test_every_route.py",
    "test_lettering.py",
    "test_named_games.py",
    "test_query_counts.py",
    "test_rulebook.py",
    "test_schema.py",
}
# These subjects write SQL of their own. The others leave it to Django, so CI takes a sample.
CLOSE_TO_THE_DATABASE = {"core", "ledger", "releases", "backups"}
ONE_IN = 8
LONGEST_FILES = {
    "test_a_hard_month.py",
    "test_every_page.py",
    "test_every_route.py",
    "test_for_real.py",
    "test_lost_answers_in_a_browser.py",
    "test_query_counts.py",
    "test_rulebook.py",
    "test_served.py",
    "test_simulation.py",
    "test_the_night_in_a_browser.py",
}

hypothesis_settings.register_profile(
    "hall", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("hall")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, django_db_modify_db_settings_parallel_suffix):
    if settings.SERVED:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port
    else:
        from tests.support.processes import migrated_folder  # It must load as a plug-in first.

        name = settings.DATABASES["default"]["TEST"]["NAME"]
        shutil.copy(migrated_folder() / "hall.sqlite3", name)


@pytest.fixture(scope="session")
def django_db_keepdb():
    """SQLite's test database starts as a copy of one that is already migrated."""
    return not settings.SERVED


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With TEST_NO_SKIPS=1, as in CI, a missing program cannot pass unnoticed."""
    report = yield
    if report.skipped and os.environ.get("TEST_NO_SKIPS") == "1":
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped here: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    seen = Counter()
    for item in items:
        uses = set(getattr(item, "fixturenames", ()))
        reaches_database = uses & {"db", "transactional_db"} or item.get_closest_marker("django_db")
        # The screens are the same on either database, and what they call is tested on both.
        tests_a_screen = "browser" in uses and item.path.name != THE_WHOLE_NIGHT
        if tests_a_screen or not reaches_database or item.path.name in ONE_DATABASE_IS_ENOUGH:
            item.add_marker("standalone")
        if "browser" in uses and os.environ.get("TEST_RETRY_SCREENS") == "1":
            item.add_marker(pytest.mark.flaky(reruns=1))
        if not item.get_closest_marker("standalone"):
            # Races and sockets commit for real, which is where the databases differ most.
            close = "transactional_db" in uses or item.path.parent.name in CLOSE_TO_THE_DATABASE
            if close or seen[item.path.parent] % ONE_IN == 0:
                item.add_marker("twice")
            seen[item.path.parent] += 1
    yield
    # Long files start first, so that the workers finish together.
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)


def pytest_collection_finish():
    """All that is imported by now lasts, so the collector need not walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def real_settings_in_child_processes():
    """A child that loaded the tests' settings would make a new data folder for itself."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_SETTINGS_MODULE", "bingohall.settings")
        yield


@pytest.fixture(autouse=True)
def quick_pins(monkeypatch):
    """Every hall hires seven people, and hashing their PINs took a third of setting it up."""
    monkeypatch.setattr("hall.staff.credentials._PinHasher.iterations", 1)


@pytest.fixture(autouse=True)
def fresh_known_times():
    """What the clock knew of one test's hall is nothing to the next."""
    timekeeping.forget()


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    """They count by the minute, and the clock of most tests stands at the same one."""
    cache.clear()


@pytest.fixture(autouse=True)
def no_cut_off(monkeypatch):
    """A test is one long transaction, which PostgreSQL would take for a stalled writer's."""
    monkeypatch.setattr("core.database.stalls.CUT_OFF_AFTER_SECONDS", 3600)
