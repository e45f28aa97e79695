"""A pot is one choice from each of six families of mechanisms, and each choice is a class.

`PotPlan` stores the six keys and their settings, and hands out an object for each. To add a
mechanism, subclass its family's base under the family's `add`, and list the settings that it reads.
Any new setting is a field of `PotPlan`, and a field in `templates/progressives/pot/`.
"""
