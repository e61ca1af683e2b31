-- Are the keys spread evenly over the partitions?
--
--   spate generate views --span 3m -b localhost:9092
--   spate sql -f examples/queries/partition-skew.sql
SELECT _partition, count(*) AS records, count(DISTINCT _key) AS keys, max(_offset) AS last_offset
FROM netflix_view
GROUP BY _partition
ORDER BY _partition;
