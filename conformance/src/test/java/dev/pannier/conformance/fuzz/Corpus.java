package dev.pannier.conformance.fuzz;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.conformance.samples.Samples;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.chrono.JapaneseDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;

/** The valid messages that damaged ones are made from. */
public final class Corpus {
  private static final int MAX_SIZE = 4096;

  private Corpus() {}

  /** Writes the messages into the folder that the argument names. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    for (Map.Entry<String, byte[]> message : messages(true).entrySet()) {
      Files.write(folder.resolve(message.getKey() + "-checked"), message.getValue());
    }
    for (Map.Entry<String, byte[]> message : messages(false).entrySet()) {
      Files.write(folder.resolve(message.getKey()), message.getValue());
    }
  }

  static Map<String, byte[]> messages(boolean checksum) {
    ObjectSerializer plain = Pannier.builder(ReaderFuzzer.SERIALIZER).checksum(checksum).build();
    Map<String, Object> values = Samples.all();
    Comparator<String> byLength =
        Comparator.comparing((Function<String, Integer> & Serializable) String::length);
    values.put("lambda", new TreeSet<>(byLength.reversed()));
    values.put("jdk-replaced", JapaneseDate.of(2020, 1, 2));
    for (String name :
        List.of("cycle-through-sets", "hooks", "enum", "record", "exception", "jdk-exception")) {
      values.put("changed-" + name, Samples.ofChangedClass(values.get(name)));
    }
    Map<String, byte[]> messages = new LinkedHashMap<>();
    values.forEach((name, value) -> messages.put(name, plain.serialize(value)));
    for (String compression : List.of("deflate", "gzip")) {
      ObjectSerializer compressing = Pannier.builder(plain).compression(compression).build();
      messages.put(compression, compressing.serialize(values.get("strings")));
      messages.put(compression + "-zeros", compressing.serialize(new byte[100_000]));
    }
    messages.values().removeIf(message -> message.length > MAX_SIZE);
    return messages;
  }
}
