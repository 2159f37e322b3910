package shop;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.hazelcast.Condition;
import dev.pannier.hazelcast.HazelcastSerialization;
import dev.pannier.hazelcast.HazelcastStorage;
import dev.pannier.hazelcast.Loopback;
import dev.pannier.hazelcast.StoreQueries;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;

public final class Shop {
  record Order(String item, int count) {}

  public static void main(String[] args) {
    try {
      run();
    } catch (RuntimeException | Error e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void run() {
    ObjectSerializer serializer = Pannier.builder().allow("shop.*").build();
    Loopback loopback = Loopback.withMembers(2);
    HazelcastInstance first = start(loopback.member(0), serializer);
    HazelcastInstance client =
        HazelcastClient.newHazelcastClient(
            HazelcastSerialization.forNewCluster(loopback.client(), serializer));
    Storage storage = HazelcastStorage.on(client, serializer);
    ObjectStore<Order> orders = storage.store("orders", Order.class);
    ObjectQueue<Order> jobs = storage.queue("jobs", Order.class);
    StoreQueries queries = StoreQueries.on(client, "orders");
    queries.addIndex("count");
    orders.put("a", new Order("tea", 1));
    orders.update("a", old -> new Order(old.item(), old.count() + 1));
    jobs.put(new Order("x".repeat(5000), 1));
    client.getMap("own").set(new Order("key", 1), "jam");

    // Everything is serialized once more, to move to another member.
    HazelcastInstance second = start(loopback.member(1), serializer);
    first.shutdown();

    System.out.printf(
        "found %s, polled %d, stored %s, mapped %s%n",
        queries.keys(Condition.field("count").atLeast(2)).get(),
        jobs.poll().orElseThrow().item().length(),
        orders.get("a").orElseThrow(),
        second.getMap("own").get(new Order("key", 1)));
  }

  private static HazelcastInstance start(Config config, ObjectSerializer serializer) {
    config.setProperty("hazelcast.partition.count", "7");
    return Hazelcast.newHazelcastInstance(HazelcastSerialization.forNewCluster(config, serializer));
  }
}
