package dev.pannier.hazelcast.internal.store;

import com.hazelcast.map.ExtendedMapEntry;
import dev.pannier.hazelcast.internal.remote.Filter;
import dev.pannier.hazelcast.internal.remote.Step;
import dev.pannier.storage.spi.ByteStore;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What members do to the entries of a store. */
final class EntrySteps {
  private EntrySteps() {}

  /** Answers with the stamp, expired or not, or null. */
  record ReadStamp() implements Step<byte[], @Nullable Stamp> {
    @Override
    @SuppressWarnings("NullAway") // It does not see the nullable type argument.
    public @Nullable Stamp applyTo(Map.Entry<String, byte[]> entry) {
      return entry.getValue() == null ? null : Stamp.of(entry.getValue());
    }

    @Override
    public boolean writes() {
      return false;
    }
  }

  record Remove(long now) implements Step<byte[], Boolean> {
    @Override
    public Boolean applyTo(Map.Entry<String, byte[]> entry) {
      boolean live = Stamp.isLive(entry.getValue(), now);
      entry.setValue(null);
      return live;
    }
  }

  record CompareAndSet(long version, byte @Nullable [] stored, long now)
      implements Step<byte[], Boolean> {
    @Override
    public Boolean applyTo(Map.Entry<String, byte[]> entry) {
      long found =
          Stamp.isLive(entry.getValue(), now)
              ? Stamp.of(entry.getValue()).version()
              : ByteStore.ABSENT;
      if (found != version) {
        // Its own new version shows that it has run before, even where there is no receipt.
        return stored != null && found == Stamp.of(stored).version();
      }
      if (stored == null) {
        entry.setValue(null);
      } else {
        setExpiring(entry, stored, now);
      }
      return true;
    }
  }

  /** Tells Hazelcast when to free an entry. Its bulk write takes no time to live. */
  record Expire(long now) implements Step<byte[], Boolean> {
    @Override
    public Boolean applyTo(Map.Entry<String, byte[]> entry) {
      if (entry.getValue() != null) {
        setExpiring(entry, entry.getValue(), now);
      }
      return true;
    }
  }

  record Rewrite(long version, byte[] message, long now) implements Step<byte[], Boolean> {
    @Override
    public Boolean applyTo(Map.Entry<String, byte[]> entry) {
      byte[] old = entry.getValue();
      if (!Stamp.isLive(old, now) || Stamp.of(old).version() != version) {
        return false;
      }
      setExpiring(entry, Stamp.of(old).with(message), now);
      return true;
    }
  }

  /** Removes an entry that has not been written since its version was seen. */
  record Evict(long version) implements Step<byte[], Boolean> {
    @Override
    public Boolean applyTo(Map.Entry<String, byte[]> entry) {
      if (entry.getValue() == null || Stamp.of(entry.getValue()).version() != version) {
        return false;
      }
      entry.setValue(null);
      return true;
    }
  }

  record Expired(long now) implements Filter<byte[]> {
    @Override
    public boolean accepts(Map.Entry<String, byte[]> entry) {
      return !Stamp.isLive(entry.getValue(), now);
    }
  }

  private static void setExpiring(Map.Entry<String, byte[]> entry, byte[] stored, long now) {
    ((ExtendedMapEntry<String, byte[]>) entry)
        .setValue(stored, Stamp.of(stored).hazelcastSeconds(now), TimeUnit.SECONDS);
  }
}
