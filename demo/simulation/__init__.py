"""This package has the robots play whole days, and checks the result against a tally.

The tally does its own arithmetic, from the rules of play. It reads settings (prices, prizes,
patterns, a pot's terms) and imports none of the product's rules, so that a mistake there shows.
"""
