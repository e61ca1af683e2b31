package com.example.orders;

import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.sum;

import dev.spate.analytics.SqlSession;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Reads the topic back as a Dataset, with a column for each field. */
@Component
class Report {
  private static final Logger LOG = LoggerFactory.getLogger(Report.class);

  private final SqlSession sql;
  private final Settings settings;

  Report(SqlSession sql, Settings settings) {
    this.sql = sql;
    this.settings = settings;
  }

  void print() {
    LOG.info("Reading {} on {}", settings.topic(), sql.spark().sparkContext().master());
    String orders = "SELECT _key, channel, items FROM " + SqlSession.quote(settings.topic());
    for (Row row : sql.read(orders, Report::byChannel)) {
      LOG.info("{}: {} orders of {} items", row.getString(0), row.getLong(1), row.getLong(2));
    }
  }

  private static List<Row> byChannel(Dataset<Row> orders) {
    return orders
        .groupBy("channel")
        .agg(countDistinct("_key"), sum("items"))
        .orderBy("channel")
        .collectAsList();
  }
}
