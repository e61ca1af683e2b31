-- Which categories bring in the most money?
--
--   spate generate shop --span 10m -b localhost:9092
--   spate sql -f examples/queries/revenue-by-category.sql --follow --table catalog=kafka:products
CREATE VIEW order_lines AS
SELECT inline(items) FROM orders;

SELECT category, sum(quantity) AS units, sum(CAST(amount AS DECIMAL(12, 2))) AS revenue
FROM order_lines JOIN catalog USING (sku)
GROUP BY category
ORDER BY revenue DESC;
