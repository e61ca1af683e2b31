package dev.spate.analytics.store;

/**
 * Who made a commit. It is stored in the same atomic step as the rows.
 *
 * @param checkpointId empty for a run without a checkpoint
 * @param checkpoint where that was at the time, for messages
 * @param batch the micro-batch, from 0
 */
public record Stamp(String checkpointId, String checkpoint, long batch) {
  public static final Stamp NO_CHECKPOINT = new Stamp("", "", 0);

  public Stamp at(long otherBatch) {
    return new Stamp(checkpointId, checkpoint, otherBatch);
  }

  public boolean hasCheckpoint() {
    return !checkpointId.isEmpty();
  }
}
