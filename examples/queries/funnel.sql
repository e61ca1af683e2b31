-- On each kind of device, what share of the sessions ends in a purchase?
--
--   spate generate clickstream --span 10m -b localhost:9092
--   spate sql -f examples/queries/funnel.sql --follow
SELECT
  device,
  count_if(action = 'landing') AS sessions,
  count_if(action = 'add_to_cart') AS carts,
  count_if(action = 'purchase') AS purchases,
  round(100 * try_divide(purchases, sessions), 1) AS percent
FROM clicks
GROUP BY device;
