-- What was sold, without the returns.
SELECT order_id, store, product
FROM read_csv('{{ var("orders_file") }}')
WHERE quantity > 0
