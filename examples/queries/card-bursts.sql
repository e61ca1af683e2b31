-- Which cards were charged five times or more, for over 1,000 in all, within one minute?
--
--   spate generate payments --span 3m -b localhost:9092
--   spate sql -f examples/queries/card-bursts.sql --follow --watermark card_payments.at=5s
SELECT card_id, window.end AS until, count(*) AS charges, max(fraud) AS was_fraud
FROM card_payments
GROUP BY card_id, window(at, '1 minute', '30 seconds')
HAVING charges >= 5 AND sum(amount) > 1000;
