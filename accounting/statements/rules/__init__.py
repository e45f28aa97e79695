"""These pure rules turn a month's income and expense into each party's share."""
