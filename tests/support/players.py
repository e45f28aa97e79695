"""A player with an account, at a paired device."""

from itertools import count

from django.test import Client
from django.utils.text import slugify

from games.rules.faces import check_face
from tests.support.hall import Person

PLAYER_PIN = "2468"
BOOK = "6 ON Regular Book"
_names = count(1)


class Player(Person):
    """`get`, `post` and `put` go to the API with this device's token."""

    def __init__(self, hall, code):
        super().__init__(staff=None)
        self.hall, self.code = hall, code

    @property
    def client(self):
        return self._client

    def at(self, address=""):
        """An address under the account, for staff."""
        return f"accounts/{self.code}/{address}"

    def pairing_code(self):
        return self.hall.cashier.post(self.at("pairing-code/"), pin=PLAYER_PIN)["code"]

    def pair(self):
        paired = self.post("play/pair/", code=self.pairing_code())
        self.device, self.token = paired["device_id"], paired["token"]
        self._client = Client(headers={"Authorization": f"Bearer {self.token}"})
        return self

    @property
    def balance(self):
        return self.hall.cashier.get(self.at())["balance_cents"]

    def basket(self, product=BOOK, quantity=1):
        return {
            "session_id": self.hall.session["id"],
            "items": {slugify(product): quantity},
            "total_cents": self.hall.price(product) * quantity,
        }

    def buy(self, product=BOOK, quantity=1):
        return self.post("play/purchases/", **self.basket(product, quantity))

    def buy_at_till(self, product=BOOK, quantity=1, **more):
        return self.hall.cashier.post(self.at("sales/"), **self.basket(product, quantity), **more)

    def faces(self, game):
        games = self.get("play/")["games"]
        return next((each["faces"] for each in games if each["name"] == game), [])

    def daub(self):
        self.daubed = self.hall.game["calls"]
        self.put("play/daub/", game_id=self.hall.game_id, calls=self.daubed)

    def bingo(self, daub=True):
        if daub:
            self.daub()
        calls = getattr(self, "daubed", [])
        return self.post("play/bingo/", game_id=self.hall.game_id, calls=calls)


def new_player(hall, cents=50_00, paired=True, **details):
    facts = {"name": f"Player {next(_names)}", "born_on": "1950-06-01", "pin": PLAYER_PIN}
    account = hall.cashier.post("accounts/", **facts | details, cash_cents=cents)
    player = Player(hall, account["code"])
    return player.pair() if paired else player


def balls_needed(hall, face):
    """The fewest that complete this face on the part in play."""
    game = hall.game
    missing = check_face(face["squares"], hall._ways(game), game["calls"]).missing
    return [held[0] for square, held in enumerate(face["squares"]) if missing >> square & 1]


def call_until_it_wins(hall, face):
    """One at a time, because a wild may bring some of them."""
    while balls := balls_needed(hall, face):
        hall.call(balls[:1])
