"""This template tag tells First steps whether to offer the club's sample."""

from django import template

from demo.samples.load import club_suits_the_hall

register = template.Library()
register.simple_tag(club_suits_the_hall)
