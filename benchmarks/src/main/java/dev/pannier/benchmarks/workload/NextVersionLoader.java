package dev.pannier.benchmarks.workload;

import dev.pannier.benchmarks.model.Cart;
import dev.pannier.benchmarks.model.Item;
import dev.pannier.benchmarks.model.NextItem;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * The application's next release: it has its own {@link Cart}, and {@link NextItem} as its item.
 */
public final class NextVersionLoader extends ClassLoader {
  public NextVersionLoader() {
    super(NextVersionLoader.class.getClassLoader());
    define(NextItem.class);
    define(Cart.class);
  }

  private void define(Class<?> source) {
    Remapper rename =
        new SimpleRemapper(
            Opcodes.ASM9, Type.getInternalName(NextItem.class), Type.getInternalName(Item.class));
    ClassWriter writer = new ClassWriter(0);
    try {
      new ClassReader(source.getName()).accept(new ClassRemapper(writer, rename), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] bytes = writer.toByteArray();
    defineClass(null, bytes, 0, bytes.length);
  }
}
