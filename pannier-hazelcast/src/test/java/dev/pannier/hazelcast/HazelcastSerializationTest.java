package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Condition.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.SerializationConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.IMap;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import com.hazelcast.nio.serialization.IdentifiedDataSerializable;
import com.hazelcast.nio.serialization.Portable;
import com.hazelcast.nio.serialization.PortableReader;
import com.hazelcast.nio.serialization.PortableWriter;
import com.hazelcast.query.Predicates;
import com.hazelcast.spi.impl.SerializationServiceSupport;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnavailableClassException;
import dev.pannier.storage.Storage;
import java.awt.Point;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import javax.naming.NamingException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
@SuppressWarnings({"deprecation", "removal"}) // Portable must keep working.
final class HazelcastSerializationTest {
  private static final int PANNIER = 0x50414E4E;
  private static final int JAVA = -100;

  private static final ObjectSerializer COMPRESSING =
      Pannier.builder(Clusters.SERIALIZER)
          .allow("!" + Denied.class.getName())
          .compression("gzip")
          .build();

  private static HazelcastInstance member;
  private static HazelcastInstance other;
  private static HazelcastInstance client;

  enum Region {
    NORTH,
    SOUTH
  }

  record Key(String tenant, String name, Region region) implements Serializable {}

  record Pair(Key first, Key second) {}

  record Order(String id, int quantity) implements Serializable {}

  record Denied(int number) implements Serializable {}

  record Compacted(int number) {}

  record AddQuantity(int more) implements EntryProcessor<Key, Order, Order> {
    @Override
    public Order process(Map.Entry<Key, Order> entry) {
      entry.setValue(new Order(entry.getValue().id(), entry.getValue().quantity() + more));
      return entry.getValue();
    }
  }

  static final class Lookup implements Callable<Order>, HazelcastInstanceAware, Serializable {
    private static final long serialVersionUID = 1L;

    private final String id;
    private transient HazelcastInstance instance;

    Lookup(String id) {
      this.id = id;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance instance) {
      this.instance = instance;
    }

    @Override
    public Order call() throws Exception {
      return switch (id) {
        case "missing" -> throw new IllegalStateException("no such order");
        case "foreign" -> throw new NamingException("not on the allow list");
        case "wrapped" -> throw new IllegalStateException("outer", new NamingException("inner"));
        case "one-sided" -> throw new OneSided();
        default -> new Order(id, instance.getCluster().getMembers().size());
      };
    }
  }

  /** Only the second member allows it. */
  static final class OneSided extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  record Failing(String id) implements EntryProcessor<String, Object, Order> {
    @Override
    public Order process(Map.Entry<String, Object> entry) {
      throw id.equals("one-sided")
          ? new OneSided()
          : new IllegalStateException("outer", new NamingException("inner"));
    }

    @Override
    public EntryProcessor<String, Object, Order> getBackupProcessor() {
      return null;
    }
  }

  static class Written implements DataSerializable {
    int number;

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
      out.writeObject(new Order("nested", 7));
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
      number = in.<Order>readObject().quantity();
    }
  }

  static final class Identified extends Written implements IdentifiedDataSerializable {
    @Override
    public int getFactoryId() {
      return 1;
    }

    @Override
    public int getClassId() {
      return 1;
    }
  }

  static final class Ported implements Portable {
    int number;

    @Override
    public int getFactoryId() {
      return 1;
    }

    @Override
    public int getClassId() {
      return 1;
    }

    @Override
    public void writePortable(PortableWriter out) throws IOException {
      out.writeInt("number", 7);
    }

    @Override
    public void readPortable(PortableReader in) throws IOException {
      number = in.readInt("number");
    }
  }

  @BeforeAll
  static void start() {
    Loopback loopback = Loopback.withMembers(2);
    List<HazelcastInstance> members = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Config config =
          HazelcastSerialization.forNewCluster(
              loopback.member(i),
              i == 0
                  ? Pannier.builder(COMPRESSING).allow("!" + OneSided.class.getName()).build()
                  : COMPRESSING);
      addHazelcastsOwn(config.getSerializationConfig());
      members.add(Clusters.start(config));
    }
    member = members.get(0);
    other = members.get(1);
    ClientConfig config =
        HazelcastSerialization.forNewCluster(loopback.client(), Clusters.SERIALIZER);
    addHazelcastsOwn(config.getSerializationConfig());
    client = Clusters.start(config);
  }

  private static void addHazelcastsOwn(SerializationConfig config) {
    config
        .addDataSerializableFactory(1, id -> new Identified())
        .addPortableFactory(1, id -> new Ported());
    config.getCompactSerializationConfig().addClass(Compacted.class);
  }

  @AfterAll
  static void stop() {
    Clusters.terminate(client, member, other);
  }

  private static int typeOf(HazelcastInstance instance, Object value) {
    return ((SerializationServiceSupport) instance)
        .getSerializationService()
        .toData(value)
        .getType();
  }

  @Test
  void findsAndLocksEqualKeysWhateverTheyShare() {
    String text = "t".repeat(300);
    Key shared = new Key(text, text, Region.NORTH);
    Key apart = new Key("t".repeat(300), "t".repeat(300), Region.NORTH);
    IMap<Object, Order> near = member.getMap("keys");
    IMap<Object, Order> far = client.getMap("keys");
    near.putAll(
        Map.of(
            shared,
            new Order("a", 1),
            new Pair(shared, shared),
            new Order("b", 2),
            Region.SOUTH,
            new Order("c", 3)));

    assertThat(typeOf(member, shared)).isEqualTo(PANNIER);
    assertThat(far.get(apart)).isEqualTo(new Order("a", 1));
    assertThat(far.get(new Pair(shared, apart))).isEqualTo(new Order("b", 2));
    assertThat(far.replace(Region.SOUTH, new Order("c", 3), new Order("c", 4))).isTrue();
    near.lock(shared);
    assertThat(far.tryLock(apart)).isFalse();
    near.unlock(apart);
    assertThat(far.tryLock(apart)).isTrue();
  }

  @Test
  void carriesItemsAndMessages() throws InterruptedException {
    Pair item = new Pair(new Key("a", "b", Region.SOUTH), null);
    BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
    client.getTopic("topic").addMessageListener(message -> heard.add(message.getMessageObject()));
    member.getTopic("topic").publish(item);
    member.getQueue("queue").add(item);
    member.getList("list").add(item);
    member.getSet("set").add(item);

    assertThat(heard.take()).isEqualTo(item);
    assertThat(client.getQueue("queue").take()).isEqualTo(item);
    assertThat(client.getList("list").get(0)).isEqualTo(item);
    assertThat(client.getSet("set").add(item)).isFalse();
  }

  @Test
  void runsTasksAndEntryProcessors() throws Exception {
    Key key = new Key("a", "b", Region.NORTH);
    IMap<Key, Order> orders = client.getMap("orders");
    orders.set(key, new Order("o", 1));
    assertThat(orders.executeOnKey(key, new AddQuantity(2))).isEqualTo(new Order("o", 3));
    assertThat(orders.values(Predicates.equal("quantity", 3))).containsExactly(new Order("o", 3));
    assertThat(client.getExecutorService("tasks").submit(new Lookup("o")).get())
        .isEqualTo(new Order("o", 2));
    assertThat(
            client
                .getExecutorService("tasks")
                .submit((Callable<Integer> & Serializable) () -> 5)
                .get())
        .isEqualTo(5);
  }

  @Test
  void bringsFailuresBackFromAnotherMember() {
    assertFailuresArrive(member, other);
    assertFails(() -> run("one-sided", member, other), "OneSided");
    assertFails(() -> processAll("one-sided", member, other), "OneSided");
  }

  @Test
  void bringsFailuresBackWithExistingDataToo() {
    Loopback loopback = Loopback.withMembers(3);
    HazelcastInstance unswitched = Clusters.start(loopback.member(0));
    HazelcastInstance[] switched = new HazelcastInstance[2];
    for (int i = 0; i < 2; i++) {
      switched[i] =
          Clusters.start(
              HazelcastSerialization.forExistingData(
                  loopback.member(i + 1), COMPRESSING, Order.class));
    }
    try {
      Clusters.awaitMembers(switched[0], switched[1], unswitched);
      assertFailuresArrive(switched[0], switched[1]);
      assertFailuresArrive(unswitched, switched[1]);
    } finally {
      Clusters.terminate(switched[0], switched[1], unswitched);
    }
  }

  private static void assertFailuresArrive(HazelcastInstance caller, HazelcastInstance callee) {
    assertThatThrownBy(() -> run("missing", caller, callee))
        .hasRootCauseExactlyInstanceOf(IllegalStateException.class)
        .hasMessageContaining("no such order");
    assertFails(() -> run("foreign", caller, callee), "NamingException: not on the allow list");
    assertFails(() -> run("wrapped", caller, callee), "NamingException: inner");
    assertFails(() -> processAll("wrapped", caller, callee), "NamingException: inner");
  }

  private static void assertFails(Callable<?> call, String text) {
    assertThatThrownBy(call::call)
        .isInstanceOf(ExecutionException.class)
        .hasStackTraceContaining(text);
  }

  private static Object run(String id, HazelcastInstance caller, HazelcastInstance callee)
      throws Exception {
    return caller
        .getExecutorService("tasks")
        .submitToMember(new Lookup(id), callee.getCluster().getLocalMember())
        .get();
  }

  private static Object processAll(String id, HazelcastInstance caller, HazelcastInstance callee)
      throws Exception {
    Set<String> keys = Set.copyOf(Clusters.keysOwnedBy(callee).limit(2).toList());
    return caller
        .<String, Object>getMap("failing")
        .submitToKeys(keys, new Failing(id))
        .toCompletableFuture()
        .get();
  }

  @Test
  void leavesTheBytesOfStoredExceptionsAsTheyWere() {
    Exception failure = new NamingException("stored");
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      Config config = Loopback.withMembers(1).member(0);
      config.getSerializationConfig().setByteOrder(order).setEnableCompression(true);
      SerializationService before = serviceOf(config);
      SerializationService after =
          serviceOf(HazelcastSerialization.forExistingData(config, COMPRESSING, Order.class));
      for (Object value : List.of(failure, new ArrayList<>(List.of(failure)))) {
        assertThat(after.toData(value).toByteArray()).isEqualTo(before.toData(value).toByteArray());
      }
    }
  }

  @Test
  void findsClassesThatHazelcastsLoaderDoesNotSee() {
    Config config =
        Loopback.withMembers(1).member(0).setClassLoader(ClassLoader.getPlatformClassLoader());
    SerializationService service =
        serviceOf(HazelcastSerialization.forNewCluster(config, COMPRESSING));
    assertSmallAndLargeSurvive(service);
  }

  @Test
  void readsALargeValueAndNothingBeyondIt() {
    for (boolean unsafe : List.of(false, true)) {
      Config config = Loopback.withMembers(1).member(0);
      config.getSerializationConfig().setAllowUnsafe(unsafe).setUseNativeByteOrder(unsafe);
      assertSmallAndLargeSurvive(
          serviceOf(HazelcastSerialization.forNewCluster(config, COMPRESSING)));
    }
  }

  private static void assertSmallAndLargeSurvive(SerializationService service) {
    Order large = new Order("o".repeat(1_000_000), 2);
    Object values = new ArrayList<>(List.of(large, new Order("o", 1), large));
    assertThat(service.<Object>toObject(service.toData(values))).isEqualTo(values);
  }

  private static SerializationService serviceOf(Config config) {
    return new DefaultSerializationServiceBuilder()
        .setConfig(config.getSerializationConfig())
        .setClassLoader(config.getClassLoader())
        .build();
  }

  @Test
  void leavesHazelcastsOwnKindsToHazelcast() {
    List<Object> values = List.of(new Written(), new Identified(), new Ported(), new Compacted(7));
    IMap<Integer, Object> map = member.getMap("own");
    for (int i = 0; i < values.size(); i++) {
      assertThat(typeOf(member, values.get(i))).isNegative();
      client.getMap("own").set(i, values.get(i));
      assertThat(map.get(i)).hasSameClassAs(values.get(i)).hasFieldOrPropertyWithValue("number", 7);
    }
  }

  @Test
  void refusesAClassThatIsNotAllowed() {
    assertThatThrownBy(() -> member.getMap("denied").set(1, new Denied(1)))
        .hasRootCauseInstanceOf(UnavailableClassException.class);
    assertThatThrownBy(() -> member.getMap("denied").set(1, new NamingException()))
        .hasRootCauseInstanceOf(UnavailableClassException.class);
    client.getMap("denied").set(1, new Denied(1));
    assertThatThrownBy(() -> member.getMap("denied").get(1))
        .hasRootCauseInstanceOf(UnavailableClassException.class);
  }

  @Test
  void servesAStorageAndItsQueriesToo() {
    try (Storage storage = HazelcastStorage.on(client, Clusters.SERIALIZER)) {
      storage.store("s", Order.class).put("k", new Order("k", 1));
      storage.queue("q", Order.class).put(new Order("k", 1));
      assertThat(StoreQueries.on(member, "s").keys(field("quantity").equalTo(1)).get())
          .containsOnly("k");
      assertThat(storage.queue("q", Order.class).poll()).isPresent();
    }
  }

  @Test
  void takesOverOnlyTheListedValuesOfAMapThatWasFilledBefore() {
    Loopback loopback = Loopback.withMembers(2);
    Key key = new Key("a", "b", Region.NORTH);
    HazelcastInstance before = Clusters.start(loopback.member(0));
    before.getMap("orders").set(key, new Order("old", 1));
    before
        .getMap("other")
        .putAll(
            Map.of(
                1,
                new Denied(1),
                2,
                new Denied[0],
                3,
                new Point(),
                4,
                new Key[][] {{key}},
                5,
                List.of(new int[0], Instant.EPOCH)));
    HazelcastInstance after =
        Clusters.start(
            HazelcastSerialization.forExistingData(
                loopback.member(1), COMPRESSING, Order.class, Pair.class));
    before.shutdown();
    HazelcastInstance switched =
        Clusters.start(
            HazelcastSerialization.forExistingData(loopback.client(), COMPRESSING, Order.class));
    try {
      IMap<Key, Order> orders = switched.getMap("orders");
      assertThat(orders.put(key, new Order("new", 2))).isEqualTo(new Order("old", 1));
      assertThat(new HashMap<>(after.getMap("orders"))).isEqualTo(Map.of(key, new Order("new", 2)));
      assertThat(typeOf(after, key)).isEqualTo(JAVA);
      assertThat(typeOf(after, new Order("new", 2))).isEqualTo(PANNIER);

      for (HazelcastInstance reader : List.of(after, switched)) {
        IMap<Integer, Object> map = reader.getMap("other");
        for (int refused : List.of(1, 2, 3)) {
          assertThatThrownBy(() -> map.get(refused)).hasStackTraceContaining("is not allowed");
        }
        assertThat(map.getAll(Set.of(4, 5))).hasSize(2);
      }
    } finally {
      switched.shutdown();
      after.getLifecycleService().terminate();
    }
  }

  @Test
  void refusesSettingsThatWouldNotDoWhatTheySay() {
    Loopback loopback = Loopback.withMembers(1);
    for (Class<?> type :
        List.of(
            Object.class,
            Serializable.class,
            Instant.class,
            int[].class,
            Written.class,
            Ported.class,
            Denied.class)) {
      assertThatThrownBy(
              () -> HazelcastSerialization.forExistingData(loopback.member(0), COMPRESSING, type))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(type.getTypeName());
    }
    Config taken = HazelcastSerialization.forNewCluster(loopback.member(0), COMPRESSING);
    assertThatThrownBy(() -> HazelcastSerialization.forNewCluster(taken, COMPRESSING))
        .hasMessageContaining("global serializer already");
  }
}
