-- The hook mines order_lines into the schema armine, in this model's transaction.
{{ config(pre_hook="{{ mine_orders() }}") }}

SELECT rule_key, antecedent_text, consequent_text, support_count, confidence, lift
FROM armine.rules
