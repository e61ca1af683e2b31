package dev.spate.analytics.generate;

import dev.spate.generator.slice.Timeline;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** A layout with named columns, of which a query may want only some. */
interface Columns extends Layout {
  StructType schema(Timeline all);

  Columns only(List<String> names);
}
