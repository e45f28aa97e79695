"""These are the API's requests and answers for paper and Braille cards."""
