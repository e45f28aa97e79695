"""These pages show the till and its receipts."""
