"""This package runs uvicorn for the hall."""
