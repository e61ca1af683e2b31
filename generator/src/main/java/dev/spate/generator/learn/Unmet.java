package dev.spate.generator.learn;

/** No generator is known to satisfy a part of a schema. Another branch of it may still do. */
final class Unmet extends Exception {
  private static final long serialVersionUID = 1L;

  Unmet(String reason) {
    super(reason, null, false, false);
  }

  /** The same, with the field named if it is not yet. */
  Unmet at(String path) {
    String reason = String.valueOf(getMessage());
    return reason.startsWith("at ") ? this : new Unmet("at " + path + ": " + reason);
  }
}
