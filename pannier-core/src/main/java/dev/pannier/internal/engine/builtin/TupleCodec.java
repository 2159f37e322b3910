package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Placeholder;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.schema.Builtin;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.AbstractMap;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map's entry, a dynamic proxy or a calendar: each is made from a few other values. */
final class TupleCodec extends BuiltinReader {
  TupleCodec(Builtin type) {
    super(type);
  }

  static TypeWriter writer(Builtin type) {
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object value) {
        if (out.writeReference(value, this)) {
          return;
        }
        type.writeTag(out);
        out.nest();
        out.enterLate();
        @Nullable Object[] parts = takeApart(type, value);
        for (int i = 0; i < parts.length; i++) {
          try {
            out.writeValue(parts[i]);
          } catch (RuntimeException e) {
            throw out.trace(e, "." + type.partNames().get(i));
          }
        }
        out.leaveLate();
        out.unnest();
      }
    };
  }

  private static @Nullable Object[] takeApart(Builtin type, Object value) {
    if (type == Builtin.PROXY) {
      return new Object[] {value.getClass().getInterfaces(), Proxy.getInvocationHandler(value)};
    } else if (type == Builtin.CALENDAR) {
      return Calendars.takeApart((GregorianCalendar) value);
    }
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
    return new Object[] {entry.getKey(), entry.getValue()};
  }

  @Override
  public Object read(GraphReader in) {
    in.nest();
    in.charge(type == Builtin.CALENDAR ? Calendars.SIZE : Elements.COLLECTION_SIZE);
    @Nullable Object[] parts = new Object[type.leading()];
    int id = in.enter(type == Builtin.PROXY ? new OpenProxy(in, parts) : null);
    for (int i = 0; i < parts.length; i++) {
      try {
        parts[i] = in.readBuilt();
      } catch (RuntimeException e) {
        throw in.trace(e, "." + type.partNames().get(i));
      }
    }
    Object value =
        switch (type) {
          case CALENDAR -> Calendars.fromParts(parts);
          case ENTRY -> new AbstractMap.SimpleEntry<>(parts[0], parts[1]);
          case IMMUTABLE_ENTRY -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]);
          default ->
              in.registered(id) instanceof Proxy early ? early : proxy(in, parts[0], parts[1]);
        };
    in.built(id, value);
    in.leave(id);
    in.unnest();
    return value;
  }

  /** Makes the proxy as soon as its handler exists, for a pointer back to it from inside. */
  private static final class OpenProxy extends Placeholder.Wrapper {
    private final GraphReader in;
    private final @Nullable Object[] parts;

    OpenProxy(GraphReader in, @Nullable Object[] parts) {
      this.in = in;
      this.parts = parts;
    }

    /** The array of interfaces comes between. */
    @Override
    protected int contentDistance() {
      return 2;
    }

    @Override
    protected @Nullable Object wrapEarly(Object handler) {
      return JavaHooks.readResolve(handler.getClass()) == null
          ? proxy(in, parts[0], handler)
          : null;
    }
  }

  private static Object proxy(GraphReader in, @Nullable Object types, @Nullable Object target) {
    Class<?>[] interfaces = Elements.expect(types, Class[].class);
    InvocationHandler handler = Elements.expect(target, InvocationHandler.class);
    ClassLoader loader = in.call().classLoader();
    for (Class<?> implemented : interfaces) {
      // A proxy must share the package, and so the loader, of an interface that is not public.
      if (!Modifier.isPublic(Elements.expect(implemented, Class.class).getModifiers())) {
        loader = implemented.getClassLoader();
      }
    }
    in.types().chargeProxyClass(List.of(interfaces));
    try {
      return Proxy.newProxyInstance(loader, interfaces, handler);
    } catch (IllegalArgumentException e) {
      throw new IncompatibleClassException(
          "No proxy can implement the stored interfaces: " + e.getMessage(), e);
    }
  }
}
