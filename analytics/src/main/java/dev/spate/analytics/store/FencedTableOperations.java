package dev.spate.analytics.store;

import dev.spate.generator.SpateException;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the commit of a micro-batch that another run has overtaken. A run that stalls can lose
 * its lease while it writes, and Iceberg would put its rows on top of its successor's.
 */
record FencedTableOperations(TableOperations table) implements TableOperations {
  @Override
  public void commit(@Nullable TableMetadata base, TableMetadata next) {
    Snapshot added = next.currentSnapshot();
    Snapshot last = base == null ? null : base.currentSnapshot();
    if (base != null
        && last != null
        && added != null
        && base.snapshot(added.snapshotId()) == null) {
      Optional<Stamp> ours = IcebergStore.stamp(List.of(added));
      Optional<Stamp> theirs =
          IcebergStore.stamp(SnapshotUtil.ancestorsOf(last.snapshotId(), base::snapshot));
      if (ours.isPresent() && theirs.isPresent() && !ours.get().mayFollow(theirs.get())) {
        throw new SpateException("another run of spate has taken over " + base.location());
      }
    }
    table.commit(base, next);
  }

  @Override
  public TableMetadata current() {
    return table.current();
  }

  @Override
  public TableMetadata refresh() {
    return table.refresh();
  }

  @Override
  public FileIO io() {
    return table.io();
  }

  @Override
  public String metadataFileLocation(String name) {
    return table.metadataFileLocation(name);
  }

  @Override
  public LocationProvider locationProvider() {
    return table.locationProvider();
  }

  @Override
  public TableOperations temp(TableMetadata uncommitted) {
    return table.temp(uncommitted);
  }
}
