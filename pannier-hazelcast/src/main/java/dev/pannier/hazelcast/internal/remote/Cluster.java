package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.aggregation.Aggregators;
import com.hazelcast.cluster.Member;
import com.hazelcast.cluster.MemberSelector;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceNotActiveException;
import com.hazelcast.core.IndeterminateOperationStateException;
import com.hazelcast.core.MemberLeftException;
import com.hazelcast.map.IMap;
import com.hazelcast.query.Predicate;
import com.hazelcast.spi.exception.RetryableException;
import com.hazelcast.spi.exception.TargetDisconnectedException;
import com.hazelcast.splitbrainprotection.SplitBrainProtectionException;
import dev.pannier.storage.StorageClosedException;
import dev.pannier.storage.StorageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls to Hazelcast, under the backend's rules: an interrupt fails nothing, a call that a lost
 * member cut off is sent again, and every failure is a {@link StorageException}.
 *
 * <p>Calls on one key use Hazelcast's blocking methods. The others complete on a further thread,
 * which on one or two cores is a new one each time.
 */
public final class Cluster {
  private static final int MAX_RETRIES = 20;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final HazelcastInstance instance;
  private final AtomicReference<@Nullable Runnable> preparation = new AtomicReference<>();
  private volatile boolean closed;

  public Cluster(HazelcastInstance instance) {
    this.instance = instance;
  }

  public HazelcastInstance instance() {
    return instance;
  }

  public <V> IMap<String, V> map(String name) {
    return call(() -> instance.getMap(name));
  }

  public <V, R> R apply(IMap<String, V> map, String key, Step<V, R> step) {
    return Wire.read(call(() -> map.executeOnKey(key, new StepProcessor<>(step))));
  }

  /** Applies a step that a second run would spoil, and returns the answer of its only run. */
  public <V> boolean applyOnce(IMap<String, V> map, String key, Step<V, Boolean> step) {
    return Call.make(
        id -> {
          OnceProcessor.Order<V> order = new OnceProcessor.Order<>(id, step, false);
          Set<Member> members = members();
          AtomicInteger sent = new AtomicInteger();
          boolean answer =
              call(
                  () -> {
                    sent.incrementAndGet();
                    return map.executeOnKey(key, new OnceProcessor<>(order));
                  });
          // Hazelcast itself repeats a call, unseen, when a member leaves.
          return answer
              || ((sent.get() > 1 || !members.equals(members()))
                  && ask(member -> true, new Inquiry(id)).contains(true));
        });
  }

  /** Returns the answers of the members that hold data. */
  public <R> List<R> ask(Question<R> question) {
    return ask(member -> !member.isLiteMember(), question);
  }

  private <R> List<R> ask(MemberSelector whom, Question<R> question) {
    return call(
        () -> {
          List<R> answers = new ArrayList<>();
          try {
            for (Future<byte[]> answer :
                instance
                    .getExecutorService(Names.QUESTIONS)
                    .submitToMembers(new QuestionTask(question), whom)
                    .values()) {
              answers.add(Wire.read(answer.get()));
            }
          } catch (ExecutionException | InterruptedException e) {
            throw new CompletionException(e); // It is the cause that counts.
          }
          return answers;
        });
  }

  private Set<Member> members() {
    return call(() -> instance.getCluster().getMembers());
  }

  /** Applies a step to many keys, with one request for each member or partition. */
  public <V, R> Map<String, R> apply(IMap<String, V> map, Set<String> keys, Step<V, R> step) {
    if (keys.size() == 1) {
      String key = keys.iterator().next();
      return Collections.singletonMap(key, apply(map, key, step));
    }
    return keys.isEmpty()
        ? Map.of()
        : answers(await(() -> map.submitToKeys(keys, new StepProcessor<>(step))));
  }

  /**
   * Applies a step of its own to each key. All are under way at once, and share the network's
   * writes.
   */
  public <V, R> List<R> applyEach(IMap<String, V> map, Map<String, Step<V, R>> steps) {
    return call(
        () -> {
          List<CompletionStage<byte[]>> sent = new ArrayList<>();
          steps.forEach((key, step) -> sent.add(map.submitToKey(key, new StepProcessor<>(step))));
          return sent.stream()
              .map(answer -> Wire.<R>read(answer.toCompletableFuture().join()))
              .toList();
        });
  }

  public <V, R> Map<String, R> applyToAll(IMap<String, V> map, Step<V, R> step) {
    return answers(call(() -> map.executeOnEntries(new StepProcessor<>(step))));
  }

  public <F extends Fold<F>> F fold(
      IMap<String, byte[]> map, Predicate<String, byte[]> predicate, F empty) {
    return Wire.read(call(() -> map.aggregate(new FoldAggregator<>(empty), predicate)));
  }

  /** Unlike the map's size, this scan leaves out what Hazelcast has expired but not yet freed. */
  public long count(IMap<String, byte[]> map) {
    return call(() -> map.aggregate(Aggregators.count()));
  }

  /** Returns the values that exist for these keys. */
  public Map<String, byte[]> get(IMap<String, byte[]> map, Set<String> keys) {
    if (keys.size() != 1) {
      return keys.isEmpty() ? Map.of() : call(() -> map.getAll(keys));
    }
    String key = keys.iterator().next();
    byte[] value = call(() -> map.get(key));
    return value == null ? Map.of() : Map.of(key, value);
  }

  /** Sets values that do not expire. */
  public void set(IMap<String, byte[]> map, Map<String, byte[]> values) {
    if (values.size() == 1) {
      values.forEach((key, value) -> run(() -> map.set(key, value)));
    } else if (!values.isEmpty()) {
      await(() -> map.setAllAsync(values));
    }
  }

  private <R> R await(Supplier<? extends CompletionStage<R>> request) {
    return call(() -> request.get().toCompletableFuture().join());
  }

  public void run(Runnable request) {
    call(
        () -> {
          request.run();
          return true;
        });
  }

  /** Makes a request, which must be harmless to repeat. */
  public <R> R call(Supplier<R> request) {
    boolean interrupted = false;
    try {
      for (int retries = 0; !closed; ) {
        interrupted |= Thread.interrupted();
        try {
          prepare();
          return request.get();
        } catch (Exception e) { // Hazelcast throws checked ones that it does not declare.
          if (causes(e).anyMatch(InterruptedException.class::isInstance)
              && ++retries <= MAX_RETRIES) {
            interrupted = true;
          } else if (!instance.getLifecycleService().isRunning()) {
            throw new StorageException(
                "The Hazelcast instance has shut down. Start another, and open the storage on that",
                e);
          } else if (causes(e).anyMatch(Cluster::isPassing) && ++retries <= MAX_RETRIES) {
            LockSupport.parkNanos(retries * PAUSE_NANOS);
          } else if (!closed) {
            throw new StorageException("A call to Hazelcast failed: " + advice(e), e);
          }
        }
      }
      throw new StorageClosedException();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Has every call from now on wait for an action, until that has succeeded once. */
  public void prepareWith(Runnable action) {
    preparation.set(action);
  }

  private void prepare() {
    Runnable action = preparation.get();
    if (action != null) {
      action.run();
      preparation.compareAndSet(action, null);
    }
  }

  public void close() {
    closed = true;
  }

  /** Removes a listener, even after {@link #close}. */
  public void release(Runnable removal) {
    try {
      new Cluster(instance).run(removal);
    } catch (StorageException e) {
      // The instance has gone, and its listeners with it.
    }
  }

  private static <R> Map<String, R> answers(Map<String, byte[]> written) {
    Map<String, R> answers = new HashMap<>();
    written.forEach((key, bytes) -> answers.put(key, Wire.read(bytes)));
    return answers;
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(10);
  }

  private static boolean isPassing(Throwable failure) {
    return failure instanceof TargetDisconnectedException
        || failure instanceof MemberLeftException
        || failure instanceof HazelcastInstanceNotActiveException
        || failure instanceof IndeterminateOperationStateException
        || failure instanceof RetryableException
        || failure instanceof IOException;
  }

  private static String advice(Exception failure) {
    if (causes(failure).anyMatch(SplitBrainProtectionException.class::isInstance)) {
      return "split-brain protection finds too few members. Try again when they are back";
    }
    return causes(failure).anyMatch(ClassNotFoundException.class::isInstance)
        ? "a member lacks a class. Put pannier-hazelcast and its dependencies on the class path of every member"
        : "see the cause";
  }
}
