name: shop
profile: shop

vars:
  orders_file: ../../data/orders.csv

models:
  shop:
    +materialized: table

flags:
  send_anonymous_usage_stats: false
  version_check: false
