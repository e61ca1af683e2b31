-- Who are the ten heaviest viewers, and how many different shows has each seen?
--
--   spate generate views --span 3m -b localhost:9092
--   spate sql -f examples/queries/top-viewers.sql --follow
SELECT user_id, count(*) AS views, size(collect_set(content)) AS shows
FROM netflix_view
GROUP BY user_id
ORDER BY views DESC, user_id
LIMIT 10;
