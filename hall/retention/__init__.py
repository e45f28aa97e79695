"""This package erases what staff typed, once it is older than personal details are kept."""
