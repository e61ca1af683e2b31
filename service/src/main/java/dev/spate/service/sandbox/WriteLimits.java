package dev.spate.service.sandbox;

import dev.spate.generator.BadInputException;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Sink;
import dev.spate.generator.Topic;
import dev.spate.service.GenerateService;
import dev.spate.service.Job;

/**
 * Holds a run that a model asked for to a size that does no harm, by making its events once first.
 */
final class WriteLimits implements Sink {
  private static final long MAX_RECORDS = 1_000_000;
  private static final long MAX_MIB = 512;
  private static final int MAX_PARTITIONS = 1000;

  private long records;
  private long bytes;

  private WriteLimits() {}

  static void check(GenerateTask task, Job job) {
    // A model that has read a stranger's text could be led to send data or a password away.
    if (!task.staysHere()) {
      throw new BadInputException(
          "this server writes only to its Kafka cluster and to files in its folder");
    }
    GenerateService.dryRun(
        task.source(),
        task.limits(),
        job,
        topics -> {
          if (topics.stream().mapToLong(Topic::partitions).sum() > MAX_PARTITIONS) {
            throw tooMany("1,000 partitions");
          }
          return new WriteLimits();
        });
  }

  @Override
  public void write(EventBatch batch, int from, int to) {
    for (int record = from; record < to; record++) {
      batch.appendKey(record, (array, start, length) -> bytes += length);
      batch.appendValue(record, (array, start, length) -> bytes += length);
      batch.appendHeaders(record, (name, array, start, length) -> bytes += name.length() + length);
    }
    records += to - from;
    if (records > MAX_RECORDS || bytes > MAX_MIB << 20) {
      throw tooMany("1,000,000 records or " + MAX_MIB + " MiB, with the rows of its tables");
    }
  }

  private static BadInputException tooMany(String limit) {
    return new BadInputException(
        "nothing was written, because the run would have over "
            + limit
            + "; 'spate generate' has no such limit");
  }

  @Override
  public void idle() {}

  @Override
  public long delivered() {
    return records;
  }

  @Override
  public void close() {}
}
