-- Which visits ran to eight clicks or more? A pause of two minutes ends a visit.
--
--   spate generate clickstream --span 10m -b localhost:9092
--   spate sql -f examples/queries/long-visits.sql --follow --watermark clicks.at=10s
SELECT user_id, session_window.start AS began, count(*) AS clicks
FROM clicks
GROUP BY user_id, session_window(at, '2 minutes')
HAVING clicks >= 8;
