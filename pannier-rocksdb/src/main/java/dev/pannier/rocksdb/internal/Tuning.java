package dev.pannier.rocksdb.internal;

import dev.pannier.rocksdb.DiskOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Logger;
import org.rocksdb.Options;
import org.rocksdb.TablePropertiesCollectorFactory;
import org.rocksdb.UInt64AddOperator;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteOptions;

/** RocksDB's settings, which are native objects that must outlive the database. */
final class Tuning implements AutoCloseable {
  private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();

  final Options options = own(new Options());
  final WriteOptions writing = own(new WriteOptions());
  final CompactRangeOptions compacting = own(new CompactRangeOptions());

  Tuning(DiskOptions disk, boolean create) {
    options
        .setCreateIfMissing(create)
        .setMergeOperator(own(new UInt64AddOperator()))
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        // Small, since opening after a crash replays up to two of these from the log.
        .setWriteBufferSize(16 << 20)
        .setMemtableMaxRangeDeletions(1000)
        // Every put looks for an old entry, and mostly there is none.
        .setMemtablePrefixBloomSizeRatio(0.02)
        .setMemtableWholeKeyFiltering(true)
        .setTableFormatConfig(
            new BlockBasedTableConfig()
                // Part of the layout: a newer RocksDB must not write what an older one cannot read.
                .setFormatVersion(7)
                .setFilterPolicy(own(new BloomFilter(10)))
                .setBlockCache(own(new LRUCache(32 << 20))))
        // The default would silently drop all that follows a damaged record.
        .setWalRecoveryMode(
            disk.salvage()
                ? WALRecoveryMode.PointInTimeRecovery
                : WALRecoveryMode.TolerateCorruptedTailRecords)
        // Recovering turns the log into a table, so that its mirror is no longer needed.
        .setAvoidFlushDuringRecovery(false)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setKeepLogFileNum(2)
        .setMaxLogFileSize(1 << 20)
        .setStatsDumpPeriodSec(0);
    // Compacts a file of which half is deletions, as in a busy queue.
    options.setTablePropertiesCollectorFactory(
        List.of(
            own(TablePropertiesCollectorFactory.NewCompactOnDeletionCollectorFactory(0, 0, 0.5))));
    if (disk.readOnly()) {
      options.setLogger(own(new Silent()));
    }
    compacting.setBottommostLevelCompaction(
        CompactRangeOptions.BottommostLevelCompaction.kForceOptimized);
  }

  private <T extends AbstractNativeReference> T own(T object) {
    owned.push(object);
    return object;
  }

  @Override
  public void close() {
    owned.forEach(AbstractNativeReference::close);
  }

  /** Without a logger, a reader would write a log file. */
  private static final class Silent extends Logger {
    Silent() {
      super(InfoLogLevel.HEADER_LEVEL);
    }

    @Override
    protected void log(InfoLogLevel level, String message) {}
  }
}
