package dev.spate.broker;

import java.util.Locale;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Sets the default locale aside while a broker starts, if it is one in which Kafka cannot: Kafka
 * looks up the constant {@code "classic".toUpperCase()}, which in Turkish has a dotted I.
 */
final class NeutralLocale implements AutoCloseable {
  private static final ReentrantLock LOCK = new ReentrantLock();

  private final Locale general = Locale.getDefault();
  private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
  private final Locale format = Locale.getDefault(Locale.Category.FORMAT);

  private NeutralLocale() {}

  @SuppressWarnings("LockNotBeforeTry") // Released by close.
  static NeutralLocale enter() {
    LOCK.lock();
    NeutralLocale saved = new NeutralLocale();
    if (!"i".toUpperCase(saved.general).equals("I")) {
      saved.use(Locale.ROOT);
    }
    return saved;
  }

  @Override
  public void close() {
    use(general);
    LOCK.unlock();
  }

  private void use(Locale locale) {
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.DISPLAY, display);
    Locale.setDefault(Locale.Category.FORMAT, format);
  }
}
