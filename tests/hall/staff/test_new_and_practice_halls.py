import pytest

from hall.details.models import Hall
from hall.details.services.setup import setup_code
from hall.staff.credentials import PRACTICE_PIN
from hall.staff.models import Staff
from tests.support.staff import PASSWORD, PIN, Station, code_of, found, hire_everyone

pytestmark = pytest.mark.django_db

HALL = {"name": "Legion Hall", "time_zone": "America/Edmonton", "jurisdiction": "alberta"}
MANAGER = {"username": "boss", "name": "The Manager", "password": PASSWORD, "pin": PIN}


def set_up(station, **changes):
    body = {"code": setup_code(), "hall": HALL, "manager": MANAGER}
    return station.send("post", "set-up/", **body | changes)


def test_a_new_hall_leads_to_set_up_whose_code_works_once():
    station, code = Station(), setup_code()
    assert {station.get(page).url for page in ("/", "/sign-in/", "/staff/")} == {"/set-up/"}
    assert code not in station.get("/set-up/").text
    assert set_up(station, code=code.lower().replace("-", " ")).json()["go_to"] == "/first-steps/"
    assert (station.who, setup_code()) == ("boss", None)
    assert Hall.objects.get().jurisdiction.name == "Alberta"
    assert station.get("/set-up/").url == "/"
    assert code_of(set_up(Station(), code=code)) == (409, "already_set_up")


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"code": "AAAA-AAAA"}, "wrong_code"),
        ({"hall": None}, "bad_input"),
        ({"hall": HALL | {"time_zone": "Mars/Olympus"}}, "bad_input"),
    ],
)
def test_a_refused_set_up_writes_nothing(changes, code):
    assert code_of(set_up(Station(), **changes))[1] == code
    assert (Hall.objects.count(), Staff.objects.count()) == (0, 0)


def test_a_loaded_hall_needs_only_its_manager():
    found()
    assert "hall.time_zone" not in Station().get("/set-up/").text
    assert set_up(Station(), hall=None).status_code == 201
    assert Hall.objects.get().name == "Test Hall"


def test_the_home_page_shows_only_what_they_may_use(staff, office):
    assert Station().get("/").url == "/sign-in/?next=/"
    assert "Staff" in office.get("/").text
    assert 'href="/staff/"' not in Station(staff["cashier"]).get("/").text


@pytest.fixture
def practice():
    found(practice=True)
    hire_everyone(password=None, pin=PRACTICE_PIN)


def one_click(station):
    return station.send("post", "practice/sign-in/", role="paymaster")


@pytest.mark.parametrize(
    ("peer", "host"),
    [("127.0.0.1", "localhost:8000"), ("::1", "[::1]"), ("127.0.0.1", "127.0.0.1")],
)
def test_one_click_signs_in_at_the_server(practice, peer, host):
    station = Station(REMOTE_ADDR=peer, HTTP_HOST=host)
    assert station.get("/").text.count("/api/v1/practice/sign-in/") == 7
    assert one_click(station).json()["go_to"] == "/payouts/"


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"REMOTE_ADDR": "192.0.2.7"},
        {"REMOTE_ADDR": "192.0.2.7", "HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_FORWARDED": "for=192.0.2.7"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
        {"HTTP_HOST": "example.com"},
        {"HTTP_HOST": "127.0.0.1.example.com"},
    ],
)
def test_one_click_works_nowhere_else(practice, elsewhere):
    station = Station(**{"HTTP_HOST": "localhost"} | elsewhere)
    assert "/api/v1/practice/sign-in/" not in station.get("/").text
    assert code_of(one_click(station)) == (403, "not_allowed")


def test_a_real_hall_has_no_one_click(staff):
    assert code_of(one_click(Station(HTTP_HOST="localhost"))) == (403, "not_allowed")


@pytest.mark.parametrize(
    ("host", "status"), [("192.0.2.1:8000", 200), ("office-pc.local", 200), ("example.com", 403)]
)
def test_a_tablet_practises_by_name_and_pin(practice, host, status):
    tablet = Station(REMOTE_ADDR="192.0.2.7", HTTP_HOST=host)
    assert tablet.switch("runner", "0000").status_code == 403
    assert tablet.switch("runner", PRACTICE_PIN).status_code == status
