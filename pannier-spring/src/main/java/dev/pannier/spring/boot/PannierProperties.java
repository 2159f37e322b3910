package dev.pannier.spring.boot;

import dev.pannier.spring.SerializerSettings;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The {@code pannier.*} properties. The inherited settings describe the bean {@code
 * pannierSerializer}, and are where each of the named serializers starts.
 */
@ConfigurationProperties(PannierProperties.PREFIX)
public final class PannierProperties extends SerializerSettings {
  static final String PREFIX = "pannier";

  /** Name of the default serializer: a key of pannier.serializers, or any ObjectSerializer bean. */
  private @Nullable String defaultSerializer;

  /** Further serializers by bean name. Each starts with the top-level settings. */
  private final Map<String, SerializerSettings> serializers = new LinkedHashMap<>();

  private final Storage storage = new Storage();
  private final Jms jms = new Jms();

  public @Nullable String getDefaultSerializer() {
    return defaultSerializer;
  }

  public void setDefaultSerializer(@Nullable String defaultSerializer) {
    this.defaultSerializer = defaultSerializer;
  }

  public Map<String, SerializerSettings> getSerializers() {
    return serializers;
  }

  public Storage getStorage() {
    return storage;
  }

  public Jms getJms() {
    return jms;
  }

  /** The {@code pannier.storage.*} properties. */
  public static final class Storage {

    /** Directory of the Storage bean, created if it is missing. Needs pannier-rocksdb. */
    private String directory = "";

    public String getDirectory() {
      return directory;
    }

    public void setDirectory(String directory) {
      this.directory = directory.strip();
    }
  }

  /** The {@code pannier.jms.*} properties. */
  public static final class Jms {

    /** Whether JmsTemplate and listeners use the default serializer. Needs pannier-jms. */
    private boolean enabled;

    /** Whether to also read the object, text and map messages from before the switch. */
    private boolean readObjectMessages;

    /** Whether to send as before the switch, and read both kinds: its first release. */
    private boolean writeObjectMessages;

    public boolean isEnabled() {
      return enabled;
    }

    public void setEnabled(boolean enabled) {
      this.enabled = enabled;
    }

    public boolean isReadObjectMessages() {
      return readObjectMessages;
    }

    public void setReadObjectMessages(boolean readObjectMessages) {
      this.readObjectMessages = readObjectMessages;
    }

    public boolean isWriteObjectMessages() {
      return writeObjectMessages;
    }

    public void setWriteObjectMessages(boolean writeObjectMessages) {
      this.writeObjectMessages = writeObjectMessages;
    }
  }
}
