"""The measures of a rule, and the test of its significance."""
