-- How many orders have reached payment, counting a retried one once?
--
--   spate generate shop --span 10m -b localhost:9092
--   spate sql -f examples/queries/paying-orders.sql --follow --dedupe payments.order_id
SELECT count(*) AS orders, sum(CAST(amount AS DECIMAL(12, 2))) AS value
FROM payments;
