"""A pot is one choice from each of five families of mechanisms, and each choice is a class.

`PotPlan` stores the five keys and their settings, and hands out an object for each. To add a
mechanism, subclass its family's base under the family's `add`. Any new setting is a field of
`PotPlan`, and a field on `templates/progressives/pot_form.html`.
"""
