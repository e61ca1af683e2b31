-- What is the five-minute range of temperature at each site, every minute?
--
--   spate generate sensors --span 8m -b localhost:9092
--   spate sql -f examples/queries/site-temperature.sql --follow --watermark sensor_readings.at=1m
SELECT site, window.end AS until, min(temperature) AS low, max(temperature) AS high
FROM sensor_readings
GROUP BY site, window(at, '5 minutes', '1 minute');
