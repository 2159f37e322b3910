package dev.pannier.benchmarks.byhand;

import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.model.Article;
import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.model.MediaContent;
import dev.pannier.benchmarks.model.Numbers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Makes and reads Pannier's bytes on the JDK's public API. It is thread-safe, tracks references,
 * copies and compares definitions, and checks bounds. It has no limits to enforce, and its errors
 * do not say where they happened.
 */
public final class ByHand implements Serializer {
  public ByHand(ClassLoader loader) {
    if (loader != ByHand.class.getClassLoader()) {
      throw new UnsupportedOperationException("not written for changed classes");
    }
  }

  @Override
  public byte[] write(Object value) {
    if (value instanceof Numbers numbers) {
      return NumbersCode.write(numbers);
    }
    Scratch scratch = Scratch.OF_THREAD.get();
    try {
      Output out = new Output(scratch);
      if (value instanceof Cart cart) {
        CartCode.write(out, cart);
      } else if (value instanceof MediaContent content) {
        MediaCode.write(out, content);
      } else if (value instanceof Article article) {
        TextCode.write(out, article);
      } else {
        throw notWrittenFor(value);
      }
      return out.toArray();
    } catch (IndexOutOfBoundsException full) {
      Scratch.OF_THREAD.set(new Scratch(Math.multiplyExact(2, scratch.bytes.length)));
      return write(value);
    }
  }

  @Override
  public Object read(byte[] message) {
    if (NumbersCode.matches(message)) {
      return NumbersCode.read(message);
    }
    Input in = new Input(message, 0);
    Input.require(in.takes(Type.HEADER));
    Object value;
    if (in.opens(CartCode.CART)) {
      value = CartCode.read(in);
    } else if (in.opens(MediaCode.CONTENT)) {
      value = MediaCode.read(in);
    } else {
      Input.require(in.opens(TextCode.ARTICLE));
      value = TextCode.read(in);
    }
    Input.require(in.position == message.length);
    return value;
  }

  static UnsupportedOperationException notWrittenFor(Object value) {
    return new UnsupportedOperationException("not written for " + value.getClass().getSimpleName());
  }

  /** In a static final field, the handle costs what direct access does. */
  static VarHandle field(Class<?> type, String name) {
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
          .unreflectVarHandle(type.getDeclaredField(name));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has no field " + name, e);
    }
  }
}
