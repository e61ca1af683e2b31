-- After all inserts, updates and deletes, how many accounts are on each plan?
--
--   spate generate cdc --span 3m -b localhost:9092
--   spate sql -f examples/queries/accounts-now.sql
WITH latest AS (
  SELECT max_by(after, _offset) AS account
  FROM accounts_cdc
  GROUP BY _key
)
SELECT account.plan, count(*) AS accounts, round(avg(account.balance), 2) AS mean_balance
FROM latest
WHERE account IS NOT NULL
GROUP BY account.plan
ORDER BY accounts DESC;
