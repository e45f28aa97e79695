"""This subject tells which record a scanned barcode names."""
