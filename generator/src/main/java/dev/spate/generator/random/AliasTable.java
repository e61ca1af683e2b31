package dev.spate.generator.random;

import dev.spate.generator.BadInputException;

/** Chooses among weighted outcomes in constant time, by Walker's alias method. */
public final class AliasTable {
  private static final double ONE = 0x1.0p31;

  /** For each column, the 31-bit chance of keeping it, above the outcome to take otherwise. */
  private final long[] columns;

  public AliasTable(double[] weights) {
    int n = weights.length;
    double total = 0;
    int heaviest = 0;
    for (int i = 0; i < n; i++) {
      total += checked(weights[i]);
      heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    checkTotal(total);
    columns = new long[n];
    double[] share = new double[n];
    int[] work = new int[n]; // Light outcomes stack up from the left, heavy ones from the right.
    int light = 0;
    int heavy = n;
    for (int i = 0; i < n; i++) {
      share[i] = weights[i] / total * n;
      work[share[i] < 1 ? light++ : --heavy] = i;
      columns[i] = weights[i] > 0 ? i : heaviest;
    }
    while (light > 0 && heavy < n) {
      int small = work[--light];
      int large = work[heavy];
      columns[small] = ((long) (share[small] * ONE) << 32) | large;
      share[large] -= 1 - share[small];
      if (share[large] < 1) {
        heavy++;
        work[light++] = large;
      }
    }
  }

  public static double checked(double weight) {
    if (weight < 0) {
      throw new BadInputException("a weight cannot be negative, but one is " + weight);
    }
    return weight;
  }

  public static void checkTotal(double total) {
    if (!(total > 0) || Double.isInfinite(total)) {
      throw new BadInputException("the weights must add up to a finite number above 0");
    }
  }

  public int choose(long draw) {
    int column = (int) (((draw >>> 32) * columns.length) >>> 32);
    long entry = columns[column];
    // A mask and not a branch, which would be mispredicted about every other draw.
    int keep = (((int) draw & Integer.MAX_VALUE) - (int) (entry >>> 32)) >> 31;
    return (column & keep) | ((int) entry & ~keep);
  }
}
