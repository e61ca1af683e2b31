package dev.spate.generator.text;

import com.fasterxml.jackson.core.io.NumberOutput;

/** Prints numbers into a buffer, the same on every JDK. */
public final class Digits {
  private static final long[] POWERS = new long[19];
  private static final byte[] PAIRS = new byte[200];

  static {
    for (int i = 0; i < POWERS.length; i++) {
      POWERS[i] = i == 0 ? 1 : POWERS[i - 1] * 10;
    }
    for (int i = 0; i < 100; i++) {
      PAIRS[2 * i] = (byte) ('0' + i / 10);
      PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
  }

  private Digits() {}

  /** Ten to the power of 0 to 18. */
  public static long power(int exponent) {
    return POWERS[exponent];
  }

  /** Appends any number but {@code Long.MIN_VALUE}. */
  public static void append(long number, Bytes out) {
    if (number < 0) {
      out.append('-');
    }
    long magnitude = Math.abs(number);
    if (magnitude < 10_000) {
      appendSmall((int) magnitude, out);
    } else {
      int guess = ((64 - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
      appendPadded(magnitude, magnitude >= POWERS[guess] ? guess + 1 : guess, out);
    }
  }

  /** No branch depends on the length, which a skewed id makes unpredictable. */
  private static void appendSmall(int number, Bytes out) {
    // Divides by 100, and then both halves by 10 at once.
    int high = (number * 5243) >>> 19;
    int pairs = high | ((number - 100 * high) << 16);
    int tens = ((pairs * 103) >>> 10) & 0x000f000f;
    int digits = tens | ((pairs - 10 * tens) << 8);
    int zeros = Integer.numberOfTrailingZeros(digits | (1 << 24)) >>> 3;
    out.appendWord((digits | 0x30303030) >>> (zeros << 3), 4 - zeros);
  }

  /** Appends the last {@code width} digits of a number that is not negative. */
  public static void appendPadded(long number, int width, Bytes out) {
    byte[] array = out.reserve(width);
    int start = out.size();
    int at = start + width;
    long rest = number;
    while (at - start >= 2) {
      int pair = (int) (rest % 100) * 2;
      rest /= 100;
      array[--at] = PAIRS[pair + 1];
      array[--at] = PAIRS[pair];
    }
    if (at > start) {
      array[start] = (byte) ('0' + rest % 10);
    }
    out.size(start + width);
  }

  /** Appends the shortest spelling that reads back the same. The JDK's own changed in 19. */
  public static void appendDouble(double number, Bytes out) {
    out.append(NumberOutput.toString(number, true));
  }
}
