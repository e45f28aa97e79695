"""This subject settles up with the other halls of a link."""
