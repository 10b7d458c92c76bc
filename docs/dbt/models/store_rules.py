"""Each store's rules, from a live run, which takes every option."""

import armine_sql


def model(dbt, session):
    result = armine_sql.mine(
        session,
        dbt.ref("order_lines"),
        tid="order_id",
        item="product",
        by="store",
        minsup="2%",
        minconf=0.5,
        into="by_store",
    )
    return result.rules.select(
        "store, rule_key, antecedent_text, consequent_text, support_count, confidence, lift"
    )
