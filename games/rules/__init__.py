"""These pure rules cover faces, patterns, odds and the record of calls."""
