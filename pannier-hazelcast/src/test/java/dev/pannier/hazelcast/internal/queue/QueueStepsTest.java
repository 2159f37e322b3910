package dev.pannier.hazelcast.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.hazelcast.internal.remote.Call;
import dev.pannier.hazelcast.internal.remote.Step;
import dev.pannier.hazelcast.internal.remote.Wire;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Steps that come twice, as after the loss of a member, with the queue moved in between. */
final class QueueStepsTest {
  private final Map.Entry<String, QueueState> entry = new AbstractMap.SimpleEntry<>("q", null);

  private <R> R twice(Step<QueueState, R> step) {
    step.applyTo(entry);
    QueueState moved = new QueueState();
    moved.header = Wire.read(Wire.write(entry.getValue().header));
    entry.getValue().all(true).forEach(moved::add);
    entry.setValue(moved);
    return step.applyTo(entry);
  }

  @Test
  void takeEffectOnceAndAnswerAlike() {
    List<Body> bodies = List.of(new Body(new byte[] {1}, null), new Body(new byte[] {2}, null));
    assertThat(twice(new QueueSteps.Add(new Call(1, 0), bodies, 2, 0, 1)))
        .isEqualTo(QueueSteps.Added.YES);
    assertThat(entry.getValue().size()).isEqualTo(2);

    List<Message> claimed = twice(new QueueSteps.Claim(new Call(1, 1), 1, 0, 100, 1, 1));
    assertThat(claimed)
        .singleElement()
        .satisfies(first -> assertThat(first.body().bytes()).containsExactly(1));
    assertThat(entry.getValue().due(2, 0)).hasSize(1);

    List<QueueSteps.Update> removal = List.of(new QueueSteps.Update(claimed.get(0).id(), 1, null));
    assertThat(twice(new QueueSteps.Change(new Call(1, 2), removal)).count()).isEqualTo(1);
    assertThat(entry.getValue().size()).isEqualTo(1);
  }

  @Test
  void ignoreACallThatArrivesAfterALaterOne() {
    List<Body> one = List.of(new Body(new byte[] {1}, null));
    new QueueSteps.Add(new Call(1, 1), one, 9, 0, 1).applyTo(entry);
    new QueueSteps.Clear(new Call(1, 0), false).applyTo(entry);
    assertThat(entry.getValue().size()).isEqualTo(1);
  }

  @Test
  void sidesOfASplitThatGaveOneIdToTwoMessagesKeepBoth() {
    QueueState[] sides = {new QueueState(), new QueueState()};
    for (byte side = 0; side < 2; side++) {
      List<Body> bodies =
          List.of(new Body(new byte[] {9}, null), new Body(new byte[] {side}, null));
      new QueueSteps.Add(new Call(1, 0), bodies, 9, 0, 1).write(sides[side]);
    }
    AllMessages policy = new AllMessages();

    assertThat(policy.join(sides[1], sides[0]).all(true))
        .extracting(message -> (int) message.body().bytes()[0])
        .containsExactly(9, 0, 1);
    assertThat(policy.join(sides[1], new QueueState()).size()).isEqualTo(2);
  }
}
