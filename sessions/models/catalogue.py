"""These models store session types, products and price lists."""

from datetime import date

from django.db import models
from django.forms import model_to_dict

from core.versions import version_of


class SessionType(models.Model):
    code = models.CharField(max_length=60, unique=True)
    name = models.CharField(max_length=60)

    class Meta:
        ordering = ["id"]

    @property
    def version(self) -> str:
        return version_of(self.name)


class ProductKind(models.TextChoices):
    REGULAR_BOOK = "regular_book"
    BOOK = "book"
    SPECIAL = "special"
    TICKET = "ticket"
    GOODS = "goods"


class ProductFacts(models.Model):
    """These fields are shared by a product and a session's copy of it.

    A book's pages are not counted here, because they are the games played on it.
    """

    code = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=20, choices=ProductKind)
    faces_per_page = models.PositiveSmallIntegerField()
    needs_book = models.BooleanField()
    heading = models.CharField(max_length=60, blank=True)
    pay_level_bp = models.PositiveIntegerField(default=100_00)
    minimum_payout_cents = models.PositiveIntegerField(default=0)
    partial = models.BooleanField(default=False)
    on_sale_from = models.CharField(max_length=60, null=True)
    later_price_cents = models.PositiveIntegerField(null=True)
    trade_in_cents = models.PositiveIntegerField(null=True)
    needs = models.JSONField(default=list)
    tax_bp = models.PositiveSmallIntegerField(default=0)
    tax_included = models.BooleanField(default=False)
    tax_changes = models.JSONField(default=list)
    barcode = models.CharField(max_length=14, blank=True)
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def level(self) -> tuple[int, int]:
        return self.pay_level_bp, self.minimum_payout_cents

    @property
    def is_goods(self) -> bool:
        return self.kind == ProductKind.GOODS

    @property
    def needed(self) -> dict[str, int]:
        """Return how many of each other product a player must hold to buy this one."""
        return {need["product"]: need["quantity"] for need in self.needs}

    def tax_bp_on(self, day: date) -> int:
        changes = sorted((each["starts_on"], each["rate_bp"]) for each in self.tax_changes)
        return [self.tax_bp, *(rate for start, rate in changes if start <= day.isoformat())][-1]


class Product(ProductFacts):
    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["code"], name="one_product_a_code")]

    @property
    def version(self) -> str:
        return version_of(model_to_dict(self, exclude=["position"]))


class PriceList(models.Model):
    """A price list says what a type of session sells, from its date until the next list starts."""

    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="price_lists")
    starts_on = models.DateField()
    prices_cents = models.JSONField()
    packages = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session_type", "starts_on"], name="one_list_a_date")
        ]

    @property
    def version(self) -> str:
        return version_of(model_to_dict(self))
