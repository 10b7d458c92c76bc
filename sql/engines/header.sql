-- Frequent itemsets and association rules by Apriori, published as views.
-- armine-sql {{ version }} wrote this file. To change it, change the command and run that again:
--
--   {{ command }}
--
{% if has_customer %}
-- It has a customer, so its test of significance allows for repeat shoppers.
{% else %}
-- It has no --customer, so its test of significance takes baskets to be independent.
{% endif %}
--
