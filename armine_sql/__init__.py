"""Association rules mined inside the database, in generated SQL."""
