package dev.spate.service.sink;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Sink;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.sink.ByteOutput;
import dev.spate.generator.internal.sink.FileSinks;
import dev.spate.generator.internal.text.Address;
import dev.spate.service.sink.SinkProvider.Option;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A local file, or a directory with a file for each topic. */
final class FileSinkProvider extends SinkProvider implements SinkProvider.Local {
  private final Path path;

  FileSinkProvider(String address) {
    super("FILE", Option.FORMAT);
    if (Address.lacksScheme(address)) {
      throw new BadInputException(
          "--to has a host and port but no scheme; put http:// or https:// before a URL, name a"
              + " Kafka broker with -b, or write a file's name as ./NAME");
    }
    path = Address.localPath(address);
  }

  @Override
  protected String describe(String address) {
    return address;
  }

  @Override
  public boolean replacesFile(SinkRequest to, List<Topic> topics, List<Path> inputs) {
    List<Path> files =
        isDirectory(to) ? FileSinks.filesIn(path, format(to), topics) : List.of(path);
    for (Path file : files) {
      ByteOutput.refuseInput(file, inputs);
      ByteOutput.refuseInput(file, to.protectedFiles());
    }
    return files.stream().anyMatch(ByteOutput::isOldFile);
  }

  @Override
  public Sink open(SinkRequest to, List<Topic> topics) {
    FileSinks.Existing existing =
        to.overwrite() ? FileSinks.Existing.REPLACE : FileSinks.Existing.REFUSE;
    return isDirectory(to)
        ? FileSinks.directory(path, format(to), topics, existing)
        : FileSinks.file(path, format(to), topics, existing);
  }

  private boolean isDirectory(SinkRequest to) {
    return to.address().endsWith("/") || Files.isDirectory(path);
  }

  private static FileSinks.Format format(SinkRequest to) {
    boolean isCsv = to.address().toLowerCase(Locale.ROOT).endsWith(".csv");
    return Objects.requireNonNullElse(
        to.format(), isCsv ? FileSinks.Format.CSV : FileSinks.Format.JSONL);
  }
}
