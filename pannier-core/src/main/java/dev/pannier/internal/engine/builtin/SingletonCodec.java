package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.schema.Definition;
import java.lang.reflect.Field;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A Kotlin or Scala {@code object}: stored as its name alone, and read as the reader's own. */
public final class SingletonCodec extends DefinedReader {
  private final Field instance;

  public SingletonCodec(Field instance, Definition stored) {
    super(stored, instance.getType());
    this.instance = instance;
  }

  /** Returns a writer that hands any other instance of the class to {@code ordinary}. */
  public static TypeWriter writer(Field instance, Function<Class<?>, TypeWriter> ordinary) {
    Class<?> type = instance.getType();
    TypeTag tag = TypeTag.of(new Definition(Definition.Kind.SINGLETON, type.getName()));
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object value) {
        if (value == Access.get(instance, null)) {
          out.writeType(tag);
        } else {
          out.expectChanges();
          ordinary.apply(type).write(out, value);
        }
      }
    };
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    return Access.get(instance, null);
  }
}
