"""This module lets `python -m bingohall` run the command."""

from bingohall.cli import main

main()
