package dev.spate.generator.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.sink.FileSinks.Existing;
import dev.spate.generator.text.TerminalText;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a command's data goes. Unlike {@code System.out} it hides no failure: a closed pipe throws
 * {@link ClosedPipeException}, and any other {@link SpateException}. It has no buffer.
 */
public final class Output extends OutputStream {
  private static final String STDOUT = "standard output";

  private final OutputStream out;
  private final String name;
  private final boolean owned;

  private Output(OutputStream out, String name, boolean owned) {
    this.out = out;
    this.name = name;
    this.owned = owned;
  }

  /**
   * Standard output, which {@link #close} leaves open. On a terminal, control characters are shown
   * as text, so each write must end with a whole character.
   */
  public static Output stdout() {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    return new Output(stdoutIsTerminal() ? new Escaping(out) : out, STDOUT, false);
  }

  /** Standard output for a caller that moves the cursor, and so escapes its data itself. */
  public static Output screen() {
    return new Output(new FileOutputStream(FileDescriptor.out), STDOUT, false);
  }

  /** Java 17 cannot tell, so the launcher asks the shell. */
  public static boolean stdoutIsTerminal() {
    return System.getProperty("spate.terminals", "").contains("1");
  }

  /** A file, a device or a named pipe. */
  public static Output file(Path file, Existing existing) {
    check(file, existing);
    try {
      // Not a channel, which an interrupt would close with records still to be written.
      return new Output(
          new FileOutputStream(file.toFile(), isDescriptor(file)), file.toString(), true);
    } catch (IOException e) {
      throw new SpateException("cannot write " + e.getMessage(), e);
    }
  }

  /** Refuses what {@link #file} would, and touches nothing. */
  static void check(Path file, Existing existing) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(
          file + " is a directory; write " + file + "/ for a file per topic in it");
    }
    if (existing == Existing.REFUSE && Files.isRegularFile(file) && !isDescriptor(file)) {
      throw new BadInputException(file + " exists; add --overwrite to replace it");
    }
    Path directory = file.getParent();
    if (directory != null && !Files.isDirectory(directory)) {
      throw new BadInputException("cannot write " + file + ": there is no directory " + directory);
    }
  }

  /** The shell has opened these already, and has chosen between replacing and appending. */
  private static boolean isDescriptor(Path file) {
    return file.toString().matches("/dev/(stdout|stderr|fd/\\d+)");
  }

  /** Buffered UTF-8 text. Flush or close it. */
  public Writer writer() {
    return new BufferedWriter(new OutputStreamWriter(this, UTF_8), 1 << 16);
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte});
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      if (owned) {
        out.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private SpateException failure(IOException e) {
    return Objects.equals(e.getMessage(), brokenPipeMessage())
        ? new ClosedPipeException(name, e)
        : new SpateException("cannot write " + name + ": " + e.getMessage(), e);
  }

  /**
   * Java tells errors apart only by text in the system's language, so we break a pipe to see it.
   */
  private static @Nullable String brokenPipeMessage() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      } catch (IOException e) {
        return e.getMessage();
      }
    } catch (IOException e) {
      // With no descriptor to spare, English is the best guess.
    }
    return "Broken pipe";
  }

  private static final class Escaping extends FilterOutputStream {
    Escaping(OutputStream terminal) {
      super(terminal);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(TerminalText.lines(new String(bytes, from, length, UTF_8)).getBytes(UTF_8));
    }
  }
}
