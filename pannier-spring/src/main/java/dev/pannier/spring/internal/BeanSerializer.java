package dev.pannier.spring.internal;

import dev.pannier.ObjectSerializer;
import dev.pannier.ReadListener;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** Stands in the context for one of the application's own beans, which may not exist yet. */
@NullUnmarked
@SuppressWarnings("TypeParameterUnusedInFormals") // As the interface demands.
final class BeanSerializer implements ObjectSerializer {
  private final BeanFactory beans;
  private final String name;

  BeanSerializer(BeanFactory beans, String name) {
    this.beans = beans;
    this.name = name;
  }

  ObjectSerializer bean() {
    return beans.getBean(name, ObjectSerializer.class);
  }

  @Override
  public byte[] serialize(@Nullable Object value) {
    return bean().serialize(value);
  }

  @Override
  public void serialize(@Nullable Object value, OutputStream out) {
    bean().serialize(value, out);
  }

  @Override
  public <T> T deserialize(byte[] bytes, @Nullable ClassLoader loader) {
    return bean().deserialize(bytes, loader);
  }

  @Override
  public <T> T deserialize(InputStream in, @Nullable ClassLoader loader) {
    return bean().deserialize(in, loader);
  }

  @Override
  public <T> T deserialize(byte[] bytes, Class<T> type, @Nullable ClassLoader loader) {
    return bean().deserialize(bytes, type, loader);
  }

  @Override
  public <T> T deserialize(InputStream in, Class<T> type, @Nullable ClassLoader loader) {
    return bean().deserialize(in, type, loader);
  }

  @Override
  public <T> T deserialize(
      byte[] bytes, Class<T> type, @Nullable ClassLoader loader, ReadListener listener) {
    return bean().deserialize(bytes, type, loader, listener);
  }

  @Override
  public <T> T copy(T value) {
    return bean().copy(value);
  }

  @Override
  public void writeFile(@Nullable Object value, Path file) {
    bean().writeFile(value, file);
  }

  @Override
  public <T> T readFile(Path file) {
    return bean().readFile(file);
  }

  @Override
  public <T> T readFile(Path file, Class<T> type) {
    return bean().readFile(file, type);
  }
}
