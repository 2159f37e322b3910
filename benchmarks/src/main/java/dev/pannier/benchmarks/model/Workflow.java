package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** A process that is saved halfway: its variables, and steps that refer to earlier ones. */
public final class Workflow implements Serializable {
  private static final long serialVersionUID = 1L;

  private String definition;
  private String businessKey;
  private AtomicInteger revision;
  private Map<String, Object> variables;
  private List<Step> steps;
  private Deque<Step> waiting;

  enum State {
    WAITING,
    DONE,
    SKIPPED
  }

  enum Action {
    APPROVE,
    REJECT,
    DELEGATE,
    ESCALATE
  }

  record RetryPolicy(int maxAttempts, Duration delay, double backoff) implements Serializable {}

  record Attempt(LocalDateTime started, long millis, String error) implements Serializable {}

  abstract static class Step implements Serializable {
    private static final long serialVersionUID = 1L;

    String name;
    State state;
    List<Step> after;
    LocalDateTime finished;
  }

  static final class ServiceCall extends Step {
    private static final long serialVersionUID = 1L;

    private String endpoint;
    private RetryPolicy retry;
    private List<Attempt> attempts;
  }

  static final class Approval extends Step {
    private static final long serialVersionUID = 1L;

    private Set<String> candidates;
    private Set<Action> allowed;
    private String comment;
  }

  public static Workflow random(Random random) {
    LocalDateTime start =
        LocalDateTime.of(2024, 1, 1, 0, 0).plusNanos(1_000 * random.nextLong(30_000_000_000_000L));
    Workflow workflow = new Workflow();
    workflow.definition = Choice.of(random, "loan-application", "expense-claim", "onboarding");
    workflow.businessKey = Texts.digits(random, "CASE-", 8);
    workflow.revision = new AtomicInteger(random.nextInt(1, 60));
    workflow.variables = new HashMap<>();
    workflow.variables.put("applicant", Texts.words(random, 2));
    workflow.variables.put("amount", BigDecimal.valueOf(random.nextInt(5_000_000), 2));
    workflow.variables.put("deadline", start.toLocalDate().plusDays(30));
    workflow.variables.put("riskScore", random.nextDouble());
    workflow.variables.put("verified", random.nextBoolean());
    workflow.steps = new ArrayList<>();
    workflow.waiting = new ArrayDeque<>();
    RetryPolicy retry = new RetryPolicy(5, Duration.ofSeconds(random.nextInt(1, 60)), 2);
    int count = random.nextInt(8, 25);
    int reached = random.nextInt(2, count);
    for (int i = 0; i < count; i++) {
      LocalDateTime ran = i < reached ? start.plusSeconds(600L * i + random.nextInt(600)) : null;
      Step step =
          random.nextInt(3) == 0 ? randomApproval(random, ran) : randomCall(random, ran, retry);
      step.name = Texts.words(random, 2);
      step.after =
          new ArrayList<>(workflow.steps.subList(Math.max(0, i - random.nextInt(1, 3)), i));
      if (ran == null) {
        step.state = State.WAITING;
        workflow.waiting.add(step);
      } else {
        step.state = random.nextInt(8) == 0 ? State.SKIPPED : State.DONE;
        step.finished = ran.plusMinutes(5);
      }
      workflow.steps.add(step);
    }
    return workflow;
  }

  private static Step randomCall(Random random, LocalDateTime ran, RetryPolicy retry) {
    ServiceCall call = new ServiceCall();
    call.endpoint = Texts.letters(random, "/services/", 12);
    call.retry = retry;
    call.attempts = new ArrayList<>();
    for (int left = ran == null ? 0 : random.nextInt(1, 3); left > 0; left--) {
      String error = left > 1 ? Texts.words(random, 6) : null;
      call.attempts.add(new Attempt(ran.minusMinutes(left), random.nextInt(5_000), error));
    }
    return call;
  }

  private static Step randomApproval(Random random, LocalDateTime ran) {
    Approval approval = new Approval();
    approval.candidates = new LinkedHashSet<>();
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      approval.candidates.add(Texts.letters(random, "", 7));
    }
    approval.allowed = EnumSet.of(Action.APPROVE, Choice.of(random, Action.values()));
    approval.comment = ran == null ? null : Texts.words(random, random.nextInt(2, 15));
    return approval;
  }
}
