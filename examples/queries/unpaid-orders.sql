-- Which orders saw no attempt at payment within two minutes?
--
--   spate generate shop --span 10m -b localhost:9092
--   spate sql -f examples/queries/unpaid-orders.sql --follow --watermark orders.placed_at=10s --watermark payments.paid_at=10s
SELECT o.order_id, o.total, o.placed_at
FROM orders o
LEFT JOIN payments p
  ON p.order_id = o.order_id
  AND p.paid_at BETWEEN o.placed_at AND o.placed_at + INTERVAL 2 MINUTES
WHERE p.payment_id IS NULL;
