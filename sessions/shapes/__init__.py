"""These are the API's requests and answers for sessions and charities."""
