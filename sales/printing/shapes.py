"""These are the API's requests and answers for receipt printers."""

from typing import Annotated

from pydantic import AfterValidator, Field

from core.shapes import Answer, Id, Input, Name
from core.versions import QuotedVersion
from sales.printing.rules import LONGEST_ADDRESS, is_device, network_address, queue_name


def _of_a_printer(address: str) -> str:
    if name := queue_name(address):
        if not name.isprintable():
            raise ValueError("That is not the name of a print queue.")
    elif not is_device(address):
        network_address(address)
    return address


class PrinterSettings(Input):
    name: Name
    address: Annotated[str, Field(max_length=LONGEST_ADDRESS), AfterValidator(_of_a_printer)] = (
        Field(description="Such as 192.168.1.50:9100, queue:TM-T20, /dev/usb/lp0 or COM3.")
    )
    columns: Annotated[int, Field(ge=24, le=64, description="Characters in a line.")] = 42
    has_cash_drawer: bool = False


class PrinterChange(PrinterSettings):
    version: QuotedVersion = None


class ReceiptPrinter(Answer):
    id: int
    name: str
    address: str
    columns: int
    has_cash_drawer: bool
    version: str


class PrintQueue(Answer):
    name: str
    address: str | None = Field(description="Null if the name is too long for a printer's address.")


class ChosenPrinter(Input):
    printer_id: Id


class PrintJob(ChosenPrinter):
    original: bool = Field(
        False, description="The first print, which opens the cash drawer. Others say COPY."
    )
