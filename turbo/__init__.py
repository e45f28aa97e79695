"""This app is Turbo Challenge, a quick game that devices play between the main games."""
