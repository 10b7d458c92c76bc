-- The names of some items. An item has an id in each segment where it is frequent.
SELECT item_id, label, CAST(item AS VARCHAR) AS code FROM {{ items }} WHERE item_id IN ({{ ids }})
