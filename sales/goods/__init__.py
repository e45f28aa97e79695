"""This subject covers goods, such as daubers: their tax and their stock."""
