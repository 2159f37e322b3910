package dev.pannier.benchmarks.contender;

import org.apache.fory.BaseFory;
import org.apache.fory.Fory;
import org.apache.fory.config.ForyBuilder;
import org.apache.fory.logging.LoggerFactory;

/** Apache Fory. */
record ForySerializer(BaseFory fory) implements Serializer {
  static Serializer sameGuarantees(ClassLoader loader) {
    return new ForySerializer(
        builder()
            .withClassLoader(loader)
            .withRefTracking(true)
            .withCompatible(true)
            .serializeEnumByName(true)
            .requireClassRegistration(false)
            .buildThreadSafeFory());
  }

  static Serializer fastest(boolean cycles) {
    Fory fory = builder().withRefTracking(cycles).withCompatible(false).build();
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
}
