package dev.spate.generator.value;

import dev.spate.generator.text.Bytes;
import java.lang.invoke.MethodHandles;

/** The pattern of the hidden classes that {@link Site} defines. It is never loaded by its name. */
final class WriterRoot implements Writer {
  private static final Writer CODE = Site.classData(MethodHandles.lookup(), Writer.class, 0);
  private static final Site SITE = Site.classData(MethodHandles.lookup(), Site.class, 1);

  @Override
  public void write(Frame frame, Bytes out) {
    try {
      CODE.write(frame, out);
    } catch (RuntimeException e) {
      throw SITE.locate(e);
    }
  }
}
