"""These are the API's requests and answers for the set-up editors."""
