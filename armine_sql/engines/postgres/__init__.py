"""PostgreSQL. Only `engine` and `errors` need its driver."""
