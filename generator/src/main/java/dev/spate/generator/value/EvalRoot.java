package dev.spate.generator.value;

import java.lang.invoke.MethodHandles;

/** The pattern of the hidden classes that {@link Site} defines. It is never loaded by its name. */
final class EvalRoot implements Eval {
  private static final Eval CODE = Site.classData(MethodHandles.lookup(), Eval.class, 0);
  private static final Site SITE = Site.classData(MethodHandles.lookup(), Site.class, 1);

  @Override
  public long eval(Frame frame) {
    try {
      return CODE.eval(frame);
    } catch (RuntimeException e) {
      throw SITE.locate(e);
    }
  }
}
