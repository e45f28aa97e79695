"""The route here looks up a scanned barcode."""
