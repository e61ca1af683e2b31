package dev.spate.generator;

import dev.spate.generator.internal.table.JsonRows;
import dev.spate.generator.internal.table.JsonRows.RepeatedKeys;
import dev.spate.generator.internal.table.TableInput;
import dev.spate.generator.internal.table.TableRows;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV, TSV, JSON Lines, pretty-printed objects and JSON arrays as rows.
 *
 * <p>A row is an ordered map. A cell is null, a Boolean, a String, or for a number, an amount or a
 * date an object whose {@code toString()} gives its text. From JSON it may also be a Double that is
 * NaN or infinite, or an ordered Map or a List of cells. Every failure is a {@link
 * BadInputException} with its place.
 */
public final class TableReader {
  private TableReader() {}

  /** Lazy; close it. Memory does not grow with the file. */
  public static Stream<Map<String, Object>> rows(Path file) {
    return rows(file, Long.MAX_VALUE);
  }

  /** As {@link #rows(Path)}, but a CSV file of more cells is refused before its first row. */
  public static Stream<Map<String, Object>> rows(Path file, long maxCells) {
    String name = file.toString();
    if (Files.isDirectory(file)) {
      throw new BadInputException(name + " is a directory; name a CSV or JSON Lines file");
    }
    try {
      return stream(
          TableInput.open(
              Files.newInputStream(file), name, Files.isRegularFile(file) ? file : null, maxCells),
          name);
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  /** As {@link #rows(Path)}, for a pipe. Messages call it {@code name}. */
  public static Stream<Map<String, Object>> rows(InputStream in, String name) {
    try {
      return stream(TableInput.open(in, name, null, Long.MAX_VALUE), name);
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  /** One JSON value as a cell. Messages call it {@code name}. */
  public static @Nullable Object cell(String json, String name) {
    return cell(json, name, RepeatedKeys.REFUSED);
  }

  /** The JSON of a Kafka record as a cell. Of a repeated key, the last counts, as for consumers. */
  public static @Nullable Object recordCell(String json) {
    return cell(json, "", RepeatedKeys.LAST_COUNTS);
  }

  private static @Nullable Object cell(String json, String name, RepeatedKeys repeatedKeys) {
    try (JsonRows rows = new JsonRows(new StringReader(json), name, repeatedKeys)) {
      return rows.onlyValue();
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  private static Stream<Map<String, Object>> stream(TableRows rows, String name) {
    Spliterator<Map<String, Object>> each =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super Map<String, Object>> action) {
            Map<String, Object> row;
            try {
              row = rows.next();
            } catch (IOException e) {
              throw unreadable(name, e);
            }
            if (row != null) {
              action.accept(row);
            }
            return row != null;
          }
        };
    return StreamSupport.stream(each, false)
        .onClose(
            () -> {
              try {
                rows.close();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private static BadInputException unreadable(String name, IOException failure) {
    String reason = failure.getMessage();
    if (failure instanceof NoSuchFileException) {
      reason = "no such file";
    } else if (failure instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (failure instanceof CharacterCodingException) {
      reason =
          "it is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as \"CSV UTF-8\"), or unpack it if it is compressed, or export CSV if it is Excel or Parquet";
    }
    return new BadInputException("cannot read " + name + ": " + reason, failure);
  }
}
