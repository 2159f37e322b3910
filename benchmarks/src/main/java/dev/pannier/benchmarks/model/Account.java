package dev.pannier.benchmarks.model;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Uses each of Java's hooks: {@code writeObject}, {@code writeReplace} and {@code Externalizable}.
 */
public final class Account implements Serializable {
  private static final long serialVersionUID = 1L;

  private String owner;
  private List<Posting> postings;
  private transient int[] limits;

  public static Account random(Random random) {
    Account account = new Account();
    account.owner = Texts.letters(random, "", 12);
    account.limits = random.ints(3, 0, 10_000).toArray();
    account.postings = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Posting posting = new Posting();
      posting.reference = Texts.digits(random, "R", 8);
      posting.amount = new Money(random.nextInt(1_000_000));
      account.postings.add(posting);
    }
    return account;
  }

  /** Returns the state that only the hooks carry, beside the rest. */
  public Object withTransientState() {
    record State(Account account, List<Integer> transientLimits) {}
    return new State(this, limits == null ? null : Arrays.stream(limits).boxed().toList());
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeInt(limits.length);
    for (int limit : limits) {
      out.writeInt(limit);
    }
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    limits = new int[in.readInt()];
    for (int i = 0; i < limits.length; i++) {
      limits[i] = in.readInt();
    }
  }

  /** Writes itself. */
  public static final class Posting implements Externalizable {
    private static final long serialVersionUID = 1L;

    private String reference;
    private Money amount;

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF(reference);
      out.writeObject(amount);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      reference = in.readUTF();
      amount = (Money) in.readObject();
    }
  }

  /** Is written as a {@link StoredMoney}. */
  public static final class Money implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long cents;

    Money(long cents) {
      this.cents = cents;
    }

    private Object writeReplace() {
      StoredMoney stored = new StoredMoney();
      stored.cents = cents;
      return stored;
    }
  }

  /** The serialization proxy of {@link Money}. */
  public static final class StoredMoney implements Serializable {
    private static final long serialVersionUID = 1L;

    private long cents;

    private Object readResolve() {
      return new Money(cents);
    }
  }
}
