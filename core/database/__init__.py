"""This package looks after the database: migrations, triggers, steady reads and erasing."""
