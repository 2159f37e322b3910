package dev.pannier.hazelcast.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.internal.serialization.impl.HeapData;
import dev.pannier.hazelcast.Samples;
import dev.pannier.hazelcast.internal.remote.Call;
import dev.pannier.storage.spi.Status;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A queue as it moves between members, which in an upgrade run different releases. */
final class QueueSamplesTest {
  private static final long NOW = 1_700_000_000_000L;

  @Test
  void aQueueKeepsItsMessagesStatusesAndReceipts() throws IOException {
    String key = Bodies.keyOf(NOW, new UUID(1, 2), "a/b");
    assertThat(key).isEqualTo("1700000000000/00000000-0000-0001-0000-000000000002/a/b");
    Body small = new Body(new byte[] {1, 2}, null);
    QueueSteps.Add add =
        new QueueSteps.Add(
            new Call(1, 0), List.of(small, new Body(null, key), small), 10, NOW, NOW);
    Status dead = new Status(2, 20, NOW, 0, true, "failed");
    QueueState queue = new QueueState();
    add.write(queue);
    List<Message> claimed =
        new QueueSteps.Claim(new Call(2, 5), 2, NOW, NOW + 30, 1, 9).write(queue);
    queue.replace(claimed.get(0), claimed.get(0).with(dead));
    SerializationService service = new DefaultSerializationServiceBuilder().build();

    byte[] stored = Samples.check("queue", service.toData(queue).toByteArray());
    QueueState read = service.toObject(new HeapData(stored));

    assertThat(add.write(read)).isEqualTo(QueueSteps.Added.YES);
    assertThat(read.all(true)).usingRecursiveComparison().isEqualTo(queue.all(true));
    assertThat(read.all(true).stream().map(Message::status))
        .containsExactly(Status.NEW, new Status(1, 1, NOW + 1, NOW + 30, false, ""), dead);
    assertThat(read.header.lastId).isEqualTo(NOW * 1000 + 3);
  }
}
