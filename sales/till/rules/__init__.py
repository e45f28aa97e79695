"""These pure rules cover prices, tenders, receipt numbers and the till's keys."""
