package dev.spate.analytics.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A directory on any of Hadoop's file systems. It need not exist. Failures are in user's terms. */
public final class Folder {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  private final Path path;
  private final Configuration hadoop;

  private Folder(Path path, Configuration hadoop) {
    this.path = path;
    this.hadoop = hadoop;
  }

  /** A local path, or a URI such as {@code s3a://bucket/path}. Nothing is contacted yet. */
  public static Folder at(String location, SparkSession spark) {
    return new Folder(parse(location), spark.sessionState().newHadoopConf());
  }

  static Path parse(String location) {
    if (location.isBlank()) {
      throw new BadInputException("a path cannot be empty");
    }
    if (!location.matches("(?s)(\\w+://|file:/).*")) {
      // No shell expands the tilde of parquet:~/out.
      boolean home = location.equals("~") || location.startsWith("~/");
      String plain = home ? System.getProperty("user.home") + location.substring(1) : location;
      return new Path("file", null, new File(plain).getAbsolutePath());
    }
    if (location.matches("(?s)s3a?://[^/]*[:@].*")) {
      throw new BadInputException(
          "an S3 path is s3a://BUCKET/PATH; the store's address goes in --s3-endpoint, and keys in"
              + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    }
    if (location.matches("(?s)s3a?://(/.*)?")) {
      throw new BadInputException("'" + location + "' names no bucket; write s3a://BUCKET/PATH");
    }
    return new Path(location.replaceFirst("^s3:", "s3a:") + "/");
  }

  public Folder child(String name) {
    return new Folder(file(name), hadoop);
  }

  /** In the form that Spark and Hadoop take. */
  public String uri() {
    return path.toString();
  }

  /** Whether one of the two is, or lies within, the other. */
  public boolean overlaps(Folder other) {
    return canonical().startsWith(other.canonical()) || other.canonical().startsWith(canonical());
  }

  boolean isAt(String location) {
    return canonical().equals(new Folder(parse(location), hadoop).canonical());
  }

  private String canonical() {
    File local = local();
    return (local == null ? uri() : io(files -> local.getCanonicalPath())).replaceFirst("/?$", "/");
  }

  /** The names in it, in order; none if it does not exist. */
  public List<String> names() {
    return io(
        files -> {
          try {
            FileStatus[] entries = files.listStatus(path);
            if (entries.length == 1 && entries[0].getPath().depth() == path.depth()) {
              throw new BadInputException(this + " is a file, and a directory is needed");
            }
            return Arrays.stream(entries).map(entry -> entry.getPath().getName()).sorted().toList();
          } catch (FileNotFoundException absent) {
            return List.of();
          }
        });
  }

  /** As {@link #names}, without those that begin with a dot, which no reader takes for data. */
  public List<String> visibleNames() {
    return names().stream().filter(name -> !name.startsWith(".")).toList();
  }

  /** Reads what {@link #write} wrote. */
  public <T> T read(String name, Class<T> type) {
    return io(
        files -> {
          try (InputStream in = files.open(file(name))) {
            JsonNode saved = JSON.readTree(in);
            if (saved.path("version").asInt() > VERSION) {
              throw new BadInputException(child(name) + " is from a later release of spate");
            }
            if (!(saved instanceof ObjectNode fields) || fields.remove("version") == null) {
              throw new BadInputException(child(name) + " is damaged");
            }
            return JSON.treeToValue(fields, type);
          } catch (JsonProcessingException e) {
            throw new BadInputException(child(name) + " is damaged", e);
          }
        });
  }

  /** Saves a record as a new JSON file with a version, which appears whole or not at all. */
  public void write(String name, Object record) {
    ObjectNode saved = JSON.createObjectNode().put("version", VERSION);
    saved.setAll(JSON.<ObjectNode>valueToTree(record));
    String draft = "." + UUID.randomUUID() + ".draft";
    io(
        files -> {
          try (OutputStream out = files.create(file(draft))) {
            JSON.writerWithDefaultPrettyPrinter().writeValue(out, saved);
          }
          return true;
        });
    move(draft, this, name);
  }

  /** Deletes a file, or a directory with all that it holds. */
  public void delete(String name) {
    if (io(files -> !files.delete(file(name), true) && files.exists(file(name)))) {
      throw new SpateException("cannot delete " + child(name));
    }
  }

  /** Keeps other writers out of a local directory, which it creates. S3 has no such thing. */
  public FolderLock lock() {
    File local = local();
    return local == null ? FolderLock.NONE : io(files -> FolderLock.take(local.toPath()));
  }

  void move(String name, Folder to, String newName) {
    if (!io(files -> files.rename(file(name), to.file(newName)))) {
      throw new SpateException(
          "cannot rename "
              + child(name)
              + " to "
              + to.child(newName)
              + "; is another run at work?");
    }
  }

  boolean exists() {
    return io(files -> files.exists(path));
  }

  boolean isDirectory() {
    return exists() && io(files -> files.getFileStatus(path).isDirectory());
  }

  Configuration hadoop() {
    return hadoop;
  }

  private Path file(String name) {
    return new Path(path, new Path(null, null, name));
  }

  private @Nullable File local() {
    return path.toUri().getScheme().equals("file") ? new File(path.toUri().getPath()) : null;
  }

  private interface Action<T> {
    T on(FileSystem files) throws IOException;
  }

  private <T> T io(Action<T> action) {
    try {
      return action.on(path.getFileSystem(hadoop));
    } catch (IOException e) {
      S3.requireCredentials(e, path.toUri().getHost());
      SpateException ours = ExceptionUtils.throwableOfType(e, SpateException.class);
      throw ours != null ? ours : new SpateException("cannot use " + this + ": " + reason(e), e);
    }
  }

  private String reason(IOException failure) {
    String said = String.valueOf(failure.getMessage());
    if (!path.toUri().getScheme().equals("s3a")) {
      return failure instanceof AccessDeniedException ? "permission denied" : said;
    }
    String store = "the S3 store at " + hadoop.get("fs.s3a.endpoint", "s3.amazonaws.com");
    Throwable root = ExceptionUtils.getRootCause(failure);
    if (failure instanceof AccessDeniedException) {
      return store + " denies access; check the access key, its secret and its rights";
    } else if (said.contains("NoSuchBucket")) {
      return store + " has no bucket '" + path.toUri().getHost() + "'; create it first";
    } else if (root instanceof SocketException || root instanceof UnknownHostException) {
      return "no answer from " + store + " (" + root.getMessage() + "); see --s3-endpoint";
    }
    return said;
  }

  /** An absolute path or a URI. */
  @Override
  public String toString() {
    File local = local();
    return local == null ? uri() : local.toString();
  }
}
