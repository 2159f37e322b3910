package dev.pannier.kryo.internal.format;

import dev.pannier.kryo.internal.guard.Failures;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The mutable objects that a {@link JavaForm} could get only a copy of, such as the {@code EnumSet}
 * behind an unmodifiable view. The copy is right unless the message also holds the original.
 */
final class StandIns {
  private final List<Object> holders = new ArrayList<>();
  private final Set<Class<?>> types = new HashSet<>();

  void add(Object holder, Object copy) {
    if (copy instanceof EnumSet
        || copy.getClass().getName().startsWith("java.util.concurrent.atomic.")
        || copy.getClass().getName().startsWith("java.util.Collections$Synchronized")) {
      holders.add(holder);
      types.add(copy.getClass());
    }
  }

  void refuseShared(References references) {
    if (holders.isEmpty()) {
      return;
    }
    try (Probe probe = new Probe()) {
      for (Object holder : holders) {
        probe.meetContentsOf(holder);
      }
      for (Object candidate : references.writtenObjects()) {
        if (candidate != null && types.contains(candidate.getClass()) && probe.hasMet(candidate)) {
          throw Failures.refused(
              candidate.getClass(), "it is held both directly and by a JDK object that hides it");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    holders.clear();
    types.clear();
  }

  /** A Java stream knows an original by identity: it offers no object for replacement twice. */
  private static final class Probe extends ObjectOutputStream {
    private boolean enterNext;
    private boolean offered;

    Probe() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    void meetContentsOf(Object holder) throws IOException {
      enterNext = true;
      writeObject(holder);
      enterNext = false;
    }

    boolean hasMet(Object candidate) throws IOException {
      offered = false;
      writeObject(candidate);
      return !offered;
    }

    @Override
    protected Object replaceObject(Object object) {
      boolean enter = enterNext;
      enterNext = false;
      offered = true;
      return enter ? object : "";
    }
  }
}
