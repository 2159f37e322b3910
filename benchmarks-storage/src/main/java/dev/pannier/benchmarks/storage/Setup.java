package dev.pannier.benchmarks.storage;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.storage.Storage;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** Whose store or queue to open, and with which serializer. */
record Setup(Make make, String format, String compression) implements Serializable {
  /** In place of a format: the one that Mule comes with. */
  static final String OWN = "own";

  static final Setup PANNIER = new Setup(Make.PANNIER, "pannier", "none");
  static final Setup MULE = new Setup(Make.MULE, OWN, "none");
  static final Setup MULE_KRYO = new Setup(Make.MULE, "kryo", "none");
  static final Setup TAPE = new Setup(Make.TAPE, "pannier", "none");

  enum Make {
    PANNIER,
    MULE,
    TAPE
  }

  enum Structure {
    STORE,
    QUEUE,
    /** Pannier's queue, taken from with {@code receive} in place of {@code poll}. */
    RECEIVING_QUEUE
  }

  ObjectSerializer serializer() {
    return Pannier.builder()
        .allow("dev.pannier.benchmarks.model.*", "org.mule.util.store.*")
        .format(format)
        .compression(compression)
        .build();
  }

  Subject open(Structure structure, Workload workload, Path directory) throws Exception {
    boolean store = structure == Structure.STORE;
    List<Object> backlog = Collections.nCopies(Subject.BACKLOG, workload.newValues()[0]);
    return switch (make) {
      // Mule's store never syncs, and its queue always does.
      case PANNIER ->
          store
              ? PannierSubjects.store(open(directory, false))
              : PannierSubjects.queue(
                  open(directory, true), backlog, structure == Structure.RECEIVING_QUEUE);
      case MULE -> {
        MuleSubjects mule = new MuleSubjects(directory, format.equals(OWN) ? null : serializer());
        yield store ? mule.store() : mule.queue(backlog);
      }
      case TAPE -> new TapeQueue(directory, serializer(), backlog);
    };
  }

  Storage open(Path directory, boolean sync) {
    return DiskStorage.open(directory, serializer(), DiskOptions.defaults().sync(sync));
  }
}
