package dev.pannier.benchmarks.jms;

import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.check.CopyCheck;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * One producer and one consumer, each with a thread and a connection. The producer sends what the
 * consumer has received, so objects are always new and the queue stays short.
 */
final class Circuit implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 30_000;
  private static final String LAST = "last";

  private final Carrier carrier;
  private final int batch;
  private final Connection sending;
  private final Connection receiving;
  private final Session sender;
  private final Session receiver;
  private final MessageProducer producer;
  private final MessageConsumer consumer;
  private final BlockingQueue<Object> values = new LinkedBlockingQueue<>();

  /** A batch of one needs no transaction. */
  Circuit(ConnectionFactory factory, String queue, Carrier carrier, Workload workload, int batch)
      throws JMSException {
    this.carrier = carrier;
    this.batch = batch;
    int mode = batch == 1 ? Session.AUTO_ACKNOWLEDGE : Session.SESSION_TRANSACTED;
    sending = factory.createConnection();
    receiving = factory.createConnection();
    sender = sending.createSession(mode);
    receiver = receiving.createSession(mode);
    producer = sender.createProducer(sender.createQueue(queue));
    consumer = receiver.createConsumer(receiver.createQueue(queue));
    receiving.start();
    while (values.size() < Math.max(4, 3 * batch)) {
      for (Object value : workload.newValues()) {
        values.add(carrier.prepare(value));
      }
    }
    checkCopy(workload, values.element());
  }

  /** Sends until about this {@link System#nanoTime}, receives all, and returns their number. */
  long run(long deadline, ExecutorService threads) throws Exception {
    Future<?> production =
        threads.submit(
            () -> {
              produce(deadline);
              return null;
            });
    long count = 0;
    for (boolean last = false; !last; count += batch) {
      List<Object> received = new ArrayList<>();
      for (int i = 0; i < batch; i++) {
        Message message = receive();
        received.add(carrier.unpack(message));
        last = message.propertyExists(LAST);
      }
      commit(receiver);
      values.addAll(received);
    }
    production.get();
    return count;
  }

  private void produce(long deadline) throws JMSException, InterruptedException {
    for (boolean last = false; !last; ) {
      last = System.nanoTime() - deadline >= 0;
      for (int i = 0; i < batch; i++) {
        Message message = carrier.pack(values.take(), sender);
        if (last) {
          message.setBooleanProperty(LAST, true);
        }
        producer.send(message);
      }
      commit(sender);
    }
  }

  private void checkCopy(Workload workload, Object value) throws JMSException {
    producer.send(carrier.pack(value, sender));
    commit(sender);
    Object copy = carrier.unpack(receive());
    commit(receiver);
    boolean bytes = carrier == Carrier.READY_BYTES;
    CopyCheck.difference(
            bytes ? value : workload.checkedPart(value), bytes ? copy : workload.checkedPart(copy))
        .ifPresent(
            difference -> {
              throw new IllegalStateException(carrier + " made a wrong copy: " + difference);
            });
  }

  private Message receive() throws JMSException {
    Message message = consumer.receive(PATIENCE_MILLIS);
    if (message == null) {
      throw new IllegalStateException("A message did not arrive");
    }
    return message;
  }

  private void commit(Session session) throws JMSException {
    if (batch > 1) {
      session.commit();
    }
  }

  @Override
  public void close() throws JMSException {
    sending.close();
    receiving.close();
  }
}
