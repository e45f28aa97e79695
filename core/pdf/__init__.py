"""This package sets text on PDFs, in any script."""
