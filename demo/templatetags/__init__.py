"""This package holds the template tag that offers the samples."""
