package dev.spate.generator.value;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.yaml.Position;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * A field of a template, as the unit of both error reports and machine code.
 *
 * <p>Compiled values are trees of small objects. Called from one shared loop, every call in them
 * would be a virtual one. So each field's tree is put in a static final field of a hidden class of
 * its own: there the JIT takes the tree as a constant, and compiles it as straight-line code. The
 * {@code generate} benchmark earned this.
 */
public record Site(Position position, String path) {
  private static final byte[] EVAL_ROOT = classFile("EvalRoot");
  private static final byte[] WRITER_ROOT = classFile("WriterRoot");

  public RuntimeException locate(RuntimeException failure) {
    return position.locate("in " + path + ": ", failure);
  }

  /** The same code, with its failures located here. */
  public Eval locating(Eval eval) {
    return frame -> {
      try {
        return eval.eval(frame);
      } catch (RuntimeException e) {
        throw locate(e);
      }
    };
  }

  /** The same code, with its failures located here. */
  public Writer locating(Writer writer) {
    return (frame, out) -> {
      try {
        writer.write(frame, out);
      } catch (RuntimeException e) {
        throw locate(e);
      }
    };
  }

  /** The same code as a unit for the JIT, with its failures located here. */
  public Eval compiled(Eval eval) {
    return (Eval) root(EVAL_ROOT, eval);
  }

  /** The same code as a unit for the JIT, with its failures located here. */
  public Writer compiled(Writer writer) {
    return (Writer) root(WRITER_ROOT, writer);
  }

  private Object root(byte[] classFile, Object code) {
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(classFile, List.of(code, this), true)
          .lookupClass()
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot define the class for " + path, e);
    }
  }

  static <T> T classData(MethodHandles.Lookup root, Class<T> type, int index) {
    try {
      return MethodHandles.classDataAt(root, "_", type, index);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a root cannot read its own data", e);
    }
  }

  private static byte[] classFile(String name) {
    try (InputStream in = Site.class.getResourceAsStream(name + ".class")) {
      return requireNonNull(in, name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
