"""PostgreSQL. Only `engine` and `session` need its driver."""
