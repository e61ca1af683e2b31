package dev.spate.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.BadInputException;
import dev.spate.generator.TableReader;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.TextFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A learner's source. Nothing is opened until it is read, once, either as rows or as text. */
public final class LearnerInput {
  private static final String STDIN = "-";
  private static final int START_BYTES = 8192;

  private final String source;
  private final InputStream stdin;
  private final Runnable onRow;
  private Consumer<Path> fileCheck = file -> {};
  private @Nullable String start;
  private @Nullable Stream<Map<String, Object>> table;
  private Iterator<Map<String, Object>> laterRows = Collections.emptyIterator();
  private Map<String, Object> firstRow = Map.of();

  /** The source is a path or an address, or {@code -} for stdin. Each row read runs the action. */
  public LearnerInput(String source, InputStream stdin, Runnable onRow) {
    this.onRow = onRow;
    this.source = source;
    this.stdin = new BufferedInputStream(stdin);
  }

  /** Has {@code check}, which may throw, called before a file that a schema names is opened. */
  public LearnerInput checkingFiles(Consumer<Path> check) {
    fileCheck = check;
    return this;
  }

  /** A learner calls this before it opens any file but the source. */
  public Path checked(Path file) {
    fileCheck.accept(file);
    return file;
  }

  /** A path, an address or {@code -}, as the user gave it. */
  public String source() {
    return source;
  }

  /** The source, if it is a file on the disk and not a pipe or an address. */
  public Optional<Path> file() {
    return source.equals(STDIN) || Address.isAddress(source)
        ? Optional.empty()
        : Optional.of(Address.localPath(source)).filter(Files::isRegularFile);
  }

  /** The first few pages of a file or stdin, which can still be read whole. Otherwise empty. */
  public String start() {
    if (start == null) {
      try {
        start = new String(firstBytes(), UTF_8);
      } catch (IOException e) {
        throw new BadInputException("cannot read " + source + ": " + e, e);
      }
    }
    return start;
  }

  private byte[] firstBytes() throws IOException {
    if (source.equals(STDIN)) {
      stdin.mark(START_BYTES);
      byte[] bytes = stdin.readNBytes(START_BYTES);
      stdin.reset();
      return bytes;
    }
    Path file = file().orElse(null);
    try (InputStream in =
        file == null ? InputStream.nullInputStream() : Files.newInputStream(file)) {
      return in.readNBytes(START_BYTES);
    }
  }

  /** The whole of a file that is no table and no JSON. A larger one is refused. */
  public String text(int maxBytes) {
    return source.equals(STDIN)
        ? TextFile.read("stdin", () -> stdin, maxBytes)
        : TextFile.read(Address.localPath(source), maxBytes);
  }

  /** Streams the rows of a table or the objects of a JSON file, of which there must be some. */
  public void forEachRow(Consumer<Map<String, Object>> action) {
    rows().forEachRemaining(action);
  }

  /** The rows that {@link #forEachRow} would give. */
  public Iterator<Map<String, Object>> rows() {
    openTable();
    return new Iterator<>() {
      private boolean begun;

      @Override
      public boolean hasNext() {
        return !begun || laterRows.hasNext();
      }

      @Override
      public Map<String, Object> next() {
        Map<String, Object> row = begun ? laterRows.next() : firstRow;
        begun = true;
        onRow.run();
        return row;
      }
    };
  }

  /** Counts a row that a learner has read by itself, as from a database. */
  public void countRow() {
    onRow.run();
  }

  /** The first row. It may be asked for before {@link #forEachRow}. */
  public Map<String, Object> firstRow() {
    openTable();
    return firstRow;
  }

  /** The first row, unless there are more. It may be asked for before {@link #forEachRow}. */
  public Optional<Map<String, Object>> onlyRow() {
    openTable();
    return laterRows.hasNext() ? Optional.empty() : Optional.of(firstRow);
  }

  private void openTable() {
    if (table == null) {
      table =
          source.equals(STDIN)
              ? TableReader.rows(stdin, "stdin")
              : TableReader.rows(Address.localPath(source));
      laterRows = table.iterator();
      if (!laterRows.hasNext()) {
        throw new BadInputException("there are no events to learn from");
      }
      firstRow = laterRows.next();
    }
  }

  void close() {
    if (table != null) {
      table.close();
    }
  }
}
