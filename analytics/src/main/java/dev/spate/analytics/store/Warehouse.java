package dev.spate.analytics.store;

import dev.spate.generator.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** A session's Hadoop catalog of Iceberg tables. This class loads none of Iceberg's. */
public final class Warehouse {
  private static final String CATALOG = "iceberg";
  private static final String SETTING = "spark.sql.catalog." + CATALOG;

  private Warehouse() {}

  /** The Spark settings under which SQL knows its table {@code db.t} as {@code iceberg.db.t}. */
  public static Map<String, String> settings(String location) {
    return Map.of(
        SETTING,
        "org.apache.iceberg.spark.SparkCatalog",
        SETTING + ".type",
        "hadoop",
        SETTING + ".warehouse",
        Folder.parse(location).toString(),
        // A cached table would hide what has been committed since.
        SETTING + ".cache-enabled",
        "false");
  }

  /** The parts of a name such as {@code db.events}, each of which is a directory. */
  public static List<String> parts(String table) {
    if (!table.matches("[\\p{L}\\p{N}_-]+(\\.[\\p{L}\\p{N}_-]+){0,9}")) {
      throw new BadInputException(
          "an Iceberg table has a name such as db.events, of letters, digits, '_' and '-'; its"
              + " place goes in --warehouse");
    }
    return List.of(table.split("\\.", -1));
  }

  static String sqlName(String table) {
    return parts(table).stream().collect(Collectors.joining("`.`", CATALOG + ".`", "`"));
  }

  static Folder folder(String table, SparkSession spark) {
    String warehouse = spark.conf().get(SETTING + ".warehouse", "");
    if (warehouse.isEmpty()) {
      throw new BadInputException("iceberg:" + table + " needs --warehouse PATH");
    }
    return Folder.at(warehouse + "/" + String.join("/", parts(table)), spark);
  }

  static boolean isTable(Folder folder) {
    return folder.names().contains("metadata")
        && folder.child("metadata").names().stream()
            .anyMatch(name -> name.matches("v\\d+\\..*json"));
  }
}
