package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.Placeholder;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.hooks.BackingIdentity;
import dev.pannier.internal.engine.hooks.FilledByHooks;
import dev.pannier.internal.engine.hooks.HookedWriter;
import dev.pannier.internal.engine.hooks.JdkOutput;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.schema.Builtin;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A view or holder around one other value. That value is part of the graph, so a view of a
 * collection that is also held elsewhere stays live.
 */
final class WrapperCodec extends BuiltinReader {
  private final Placeholder whileOpen =
      new Placeholder.Wrapper() {
        @Override
        protected @Nullable Object wrapEarly(Object content) {
          return JavaHooks.readResolve(content.getClass()) == null ? wrap(content) : null;
        }
      };

  WrapperCodec(Builtin type) {
    super(type);
  }

  static TypeWriter writer(Builtin type) {
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object wrapper) {
        WriteFrame.run(out, open(out, wrapper));
      }

      @Override
      public @Nullable WriteFrame open(GraphWriter out, Object wrapper) {
        return out.writeReference(wrapper, this)
            ? null
            : new Writing(out, type, content(out, type, wrapper));
      }
    };
  }

  /** Holds the wrapper's lock throughout, as Java does, so it cannot continue in a frame. */
  static TypeWriter synchronizedWriter(Builtin type) {
    TypeWriter unlocked = writer(type);
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object wrapper) {
        out.expectChanges();
        // A view of a synchronized map has the map for its lock, which only the JDK can restore.
        if (JdkOutput.of(out).objectsInside(wrapper).size() != 1) {
          new HookedWriter(ClassModel.of(wrapper.getClass())).write(out, wrapper);
          return;
        }
        out.nest();
        synchronized (wrapper) {
          unlocked.write(out, wrapper);
        }
        out.unnest();
      }
    };
  }

  private static @Nullable Object content(GraphWriter out, Builtin type, Object wrapper) {
    return switch (type) {
      case OPTIONAL -> ((Optional<?>) wrapper).orElse(null);
      case ATOMIC_REFERENCE -> {
        out.expectChanges();
        yield ((AtomicReference<?>) wrapper).get();
      }
      case SINGLETON_LIST, SINGLETON_SET -> ((Collection<?>) wrapper).iterator().next();
      default -> {
        Object backing = JdkOutput.of(out).objectsInside(wrapper).get(0);
        if (!Access.isJdk(backing.getClass())) {
          // Its writeReplace may have run.
          out.expectChanges();
          if (JavaHooks.readResolve(backing.getClass()) != null) {
            // What shows is a stand-in, and the view is all that tells what it must become.
            FilledByHooks.watch(out, out.nextId() - 1, wrapper, true);
          }
        }
        yield BackingIdentity.isNeeded(wrapper, backing)
            ? BackingIdentity.backingOf(out, wrapper, backing)
            : backing;
      }
    };
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    return ReadFrame.run(in, open(in));
  }

  @Override
  public ReadFrame open(GraphReader in) {
    in.charge(Elements.NODE_SIZE);
    int id = in.enter(whileOpen);
    return new ReadFrame.OfOne() {
      private @Nullable Object content;

      @Override
      protected void accept(GraphReader in, @Nullable Object value) {
        content = GraphReader.requireBuilt(value);
      }

      @Override
      protected Object finish(GraphReader in) {
        Object wrapper = in.registered(id);
        if (wrapper == null || wrapper == whileOpen || wrapper instanceof Pending) {
          wrapper = wrap(content);
          in.built(id, wrapper);
        }
        in.leave(id);
        return wrapper;
      }

      @Override
      protected String step() {
        return stepInto(type);
      }
    };
  }

  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private Object wrap(@Nullable Object content) {
    return switch (type) {
      case OPTIONAL -> Optional.ofNullable(content);
      case SINGLETON_LIST -> Collections.singletonList(content);
      case SINGLETON_SET -> Collections.singleton(content);
      case ARRAYS_AS_LIST -> Arrays.asList(Elements.expect(content, Object[].class));
      case UNMODIFIABLE_COLLECTION ->
          Collections.unmodifiableCollection(Elements.expect(content, Collection.class));
      case UNMODIFIABLE_LIST -> Collections.unmodifiableList(Elements.expect(content, List.class));
      case UNMODIFIABLE_SET -> Collections.unmodifiableSet(Elements.expect(content, Set.class));
      case UNMODIFIABLE_MAP -> Collections.unmodifiableMap(Elements.expect(content, Map.class));
      case SYNCHRONIZED_LIST -> Collections.synchronizedList(Elements.expect(content, List.class));
      case SYNCHRONIZED_SET -> Collections.synchronizedSet(Elements.expect(content, Set.class));
      case SYNCHRONIZED_MAP -> Collections.synchronizedMap(Elements.expect(content, Map.class));
      default -> throw new IllegalStateException(type + " is not a wrapper");
    };
  }

  private static String stepInto(Builtin type) {
    return type.shape() == Builtin.Shape.WRAPPER
        ? ""
        : type == Builtin.ATOMIC_REFERENCE ? ".value" : "[0]";
  }

  private static final class Writing extends WriteFrame {
    private final Builtin type;
    private final @Nullable Object content;
    private boolean started;

    Writing(GraphWriter out, Builtin type, @Nullable Object content) {
      this.type = type;
      this.content = content;
      type.writeTag(out);
      if (type == Builtin.ATOMIC_REFERENCE) {
        out.enter();
      } else {
        out.enterLate();
      }
    }

    @Override
    protected @Nullable Object next(GraphWriter out) {
      if (started) {
        out.leaveLate();
        return DONE;
      }
      started = true;
      return content;
    }

    @Override
    protected String step() {
      return stepInto(type);
    }
  }
}
