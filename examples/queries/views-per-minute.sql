-- How many views were there in each minute? A minute prints once it has closed.
--
--   spate generate views --span 3m -b localhost:9092
--   spate sql -f examples/queries/views-per-minute.sql --follow --watermark netflix_view.watched_at=10s
SELECT window.start AS minute, count(*) AS views
FROM netflix_view
GROUP BY window(watched_at, '1 minute');
