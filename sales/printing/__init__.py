"""This package lays out slips, which the browser or an ESC/POS printer then prints."""
