"""This package is the API's framework: routes, access, errors and the schema."""
