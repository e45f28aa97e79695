"""This package tracks paper from its delivery to its sale, and lends Braille cards."""
