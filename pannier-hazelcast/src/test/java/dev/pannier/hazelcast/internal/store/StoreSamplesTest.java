package dev.pannier.hazelcast.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.MapConfig;
import dev.pannier.hazelcast.HazelcastStorage;
import dev.pannier.hazelcast.Samples;
import dev.pannier.hazelcast.internal.query.Route;
import dev.pannier.hazelcast.internal.remote.Names;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What a running cluster holds of a store, and a later release must still find. */
final class StoreSamplesTest {
  @Test
  void anEntryIsAStampAndAMessage() throws IOException {
    Stamp stamp = new Stamp(0x0102030405060708L, 17_000_000_000_000_001L, 1_700_000_060_000L);
    byte[] stored = Samples.check("store-entry", stamp.with(new byte[] {1, 2, 3}));

    assertThat(Stamp.of(stored)).isEqualTo(stamp);
    assertThat(Stamp.message(stored)).containsExactly(1, 2, 3);
  }

  @Test
  void namesStayAsTheyAre() {
    assertThat(Names.key("a/é 5% \ud83d")).isEqualTo("a/é 5%0025 %d83d");
    assertThat(Names.map(Names.STORE, "a.b-c_é@*"))
        .isEqualTo("pannier.store.a.b-c_%00e9%0040%002a");
    assertThat(new Route("lines[*].cost").attribute())
        .isEqualTo("pannier[$lines%005b%002a%005d.cost]");
    assertThat(HazelcastStorage.mapConfigs().stream().map(MapConfig::getName))
        .containsExactly("pannier.store.*", "pannier.stores", "pannier.queues", "pannier.bodies");
  }

  /** A cluster keeps these in its settings. */
  @Test
  void soDoTheClassesThatSettingsName() {
    MapConfig store = HazelcastStorage.mapConfigs().get(0);
    assertThat(store.getAttributeConfigs().get(0).getExtractorClassName())
        .isEqualTo("dev.pannier.hazelcast.internal.query.FieldExtractor");
    assertThat(store.getMergePolicyConfig().getPolicy())
        .isEqualTo("dev.pannier.hazelcast.internal.store.LatestWrite");
    assertThat(HazelcastStorage.mapConfigs().get(2).getMergePolicyConfig().getPolicy())
        .isEqualTo("dev.pannier.hazelcast.internal.queue.AllMessages");
  }
}
