"""This app keeps the schedule, the products and prices, the sessions, and their charities."""
