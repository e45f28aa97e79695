"""This app keeps the books, as transfers of whole cents that are added and never changed."""
