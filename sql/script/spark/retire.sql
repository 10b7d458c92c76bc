-- No view reads the generation before any more.
FOR retired AS SELECT explode(array({{ starts }})) AS start WHERE _before IS NOT NULL DO
    DROP TABLE IF EXISTS IDENTIFIER(retired.start || _before);
END FOR;
