package dev.pannier.spring.boot;

import dev.pannier.DefaultObjectSerializer;
import dev.pannier.ObjectSerializer;
import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.spring.internal.Garbling;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageListener;
import dev.pannier.storage.StorageOptions;
import java.io.FileNotFoundException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ResourceUtils;

/** The storage on disk. */
@Configuration(proxyBeanMethods = false)
@Conditional(FeatureCondition.Storage.class)
final class StorageConfiguration {

  @Bean
  @ConditionalOnMissingBean
  Storage pannierStorage(
      PannierProperties properties,
      @DefaultObjectSerializer ObjectSerializer serializer,
      ObjectProvider<DiskOptions> disk,
      ObjectProvider<StorageListener> listener)
      throws FileNotFoundException {
    StorageOptions options = StorageOptions.defaults();
    return DiskStorage.open(
        path(properties.getStorage().getDirectory()),
        serializer,
        disk.getIfAvailable(DiskOptions::defaults),
        options.listener(listener.getIfAvailable(options::listener)));
  }

  /** Taken as they are, these would open an empty storage in an unexpected place. */
  private static Path path(String directory) throws FileNotFoundException {
    Garbling.refuse("pannier.storage.directory", directory);
    // What is left of data\new and of C:\data.
    if (directory.matches("(?s).*\\p{Cntrl}.*|[A-Za-z]:[^/\\\\].*")) {
      throw new IllegalArgumentException(
          "pannier.storage.directory: A backslash seems to have been read as an escape. Write / or \\\\ for each");
    }
    // Windows saves curved quotes as 91 to 94.
    if (directory.matches(
        "(~|[\"'\\p{Pi}\\x91-\\x94\\u201E\\h]|classpath:|.*\\$\\{|.*\\s#).*|.*\\h")) {
      throw new IllegalArgumentException(
          "pannier.storage.directory: "
              + directory
              + " is not a path. Leave out quotes, comments, non-breaking spaces and classpath:, define"
              + " each ${placeholder}, and write ${user.home} for ~");
    }
    try {
      return directory.startsWith(ResourceUtils.FILE_URL_PREFIX)
          ? ResourceUtils.getFile(directory).toPath()
          : Path.of(directory);
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException(
          "pannier.storage.directory: "
              + e.getMessage()
              + ". Letters beyond ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8");
    }
  }
}
