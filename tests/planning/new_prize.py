"""This is all that a newcomer writes for a kind of prize that the product does not have."""

from core.money import spoken_dollars
from core.shapes import Cents, Input
from games.prizes import PrizePlan


class Rate(Input):
    each_cents: Cents
    most_cents: Cents


class PerPlayerPrize(PrizePlan):
    """So much is paid for each player in the hall, between a least and a most."""

    key = "per_player"
    follows_attendance = True

    rate: Rate = Rate(each_cents=0, most_cents=0)

    def worth(self, *, sales_cents, attendance):
        earned = min(self.rate.each_cents * attendance, self.rate.most_cents)
        return max(self.amount_cents, earned)

    def unfinished(self, of):
        if not self.rate.each_cents:
            return f"Say what each player adds to {of}."
        return super().unfinished(of)

    def words(self, sales="its sales"):
        return f"{self.terms(0)}, at most {spoken_dollars(self.rate.most_cents)}"

    def terms(self, cents):
        return f"{spoken_dollars(self.rate.each_cents)} a player"
