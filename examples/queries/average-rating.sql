-- How do viewers rate each show?
--
--   spate generate views --span 3m -b localhost:9092
--   spate sql -f examples/queries/average-rating.sql --follow
SELECT content, round(avg(rating), 2) AS rating, count(*) AS views
FROM netflix_view
GROUP BY content;
