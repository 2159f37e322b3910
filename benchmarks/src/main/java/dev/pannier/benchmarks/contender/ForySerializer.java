package dev.pannier.benchmarks.contender;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.fory.BaseFory;
import org.apache.fory.Fory;
import org.apache.fory.config.ForyBuilder;
import org.apache.fory.io.ForyInputStream;
import org.apache.fory.logging.LoggerFactory;

/** Apache Fory. */
record ForySerializer(BaseFory fory) implements FullSerializer {
  static Serializer sameGuarantees(ClassLoader loader) {
    return new ForySerializer(
        builder()
            .withClassLoader(loader)
            .withRefTracking(true)
            .withRefCopy(true)
            .withCompatible(true)
            .serializeEnumByName(true)
            .requireClassRegistration(false)
            .buildThreadSafeFory());
  }

  static Serializer fastest(boolean cycles) {
    Fory fory = builder().withRefTracking(cycles).withRefCopy(cycles).withCompatible(false).build();
    for (Class<?> type : Registrations.classes()) {
      if (!fory.getTypeResolver().isRegistered(type)) {
        fory.register(type);
      }
    }
    return new ForySerializer(fory);
  }

  private static ForyBuilder builder() {
    LoggerFactory.disableLogging();
    // Its default of 50 levels is too few for the graph. This is Pannier's default.
    return Fory.builder().withXlang(false).withMaxDepth(1_000);
  }

  @Override
  public byte[] write(Object value) {
    return fory.serialize(value);
  }

  @Override
  public Object read(byte[] message) {
    return fory.deserialize(message);
  }

  @Override
  public void writeStream(Object value, OutputStream out) {
    fory.serialize(out, value);
  }

  @Override
  public Object readStream(InputStream in) {
    return fory.deserialize(new ForyInputStream(in));
  }

  @Override
  public Object copy(Object value) {
    return fory.copy(value);
  }

  /** Fory has no such call, so this takes the steps that give Pannier's guarantee. */
  @Override
  public void writeFile(Object value, Path file) throws IOException {
    Path temporary = Path.of(file + ".tmp");
    try (FileChannel channel =
        FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      writeStream(value, Channels.newOutputStream(channel));
      channel.force(true);
    }
    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel directory = FileChannel.open(file.toAbsolutePath().resolveSibling("."))) {
      directory.force(true);
    }
  }

  @Override
  public Object readFile(Path file) throws IOException {
    return read(Files.readAllBytes(file));
  }
}
