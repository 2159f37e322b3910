package dev.pannier.internal.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FilesTest {
  private final ObjectSerializer serializer = Samples.builder("java").build();
  @TempDir Path directory;

  @ParameterizedTest
  @MethodSource("dev.pannier.internal.message.Samples#formats")
  void everyFormatGetsAChecksum(String format) throws IOException {
    ObjectSerializer unchecked = Samples.builder(format).checksum(false).build();
    Path file = directory.resolve("n".repeat(255));
    unchecked.writeFile(new byte[1], file);
    unchecked.writeFile(new byte[100], file);
    assertThat(unchecked.readFile(file, byte[].class)).hasSize(100);
    assertThat(directory.toFile().list()).hasSize(1);

    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length - 20] ^= 1;
    Files.write(file, bytes);
    assertThatThrownBy(() -> unchecked.readFile(file)).isInstanceOf(DamagedDataException.class);
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() {
    Path file = directory.resolve("file");
    serializer.writeFile("old", file);
    assertThatThrownBy(() -> serializer.writeFile(List.of(new byte[300_000], new Object()), file))
        .hasMessageContaining("java.lang.Object is not Serializable");
    assertThat(serializer.readFile(file, String.class)).isEqualTo("old");
    assertThat(directory.toFile().list()).containsExactly("file");
  }

  @Test
  void readsAFileThatJavaWrote() throws IOException {
    Path file = directory.resolve("old.ser");
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(List.of("old"));
    }
    assertThat(Pannier.builder().alsoRead("java").build().<Object>readFile(file))
        .isEqualTo(List.of("old"));
  }

  @Test
  void namesThePathThatIsWrong() {
    Path missing = directory.resolve("missing");
    assertThatThrownBy(() -> serializer.readFile(missing))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageContaining("NoSuchFileException: " + missing);
    assertThatThrownBy(() -> serializer.readFile(directory))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageContaining(directory.toString());
    assertThatThrownBy(() -> serializer.writeFile("x", missing.resolve("file")))
        .hasMessageEndingWith(missing + ": No such directory");
    assertThatThrownBy(() -> serializer.writeFile("x", directory))
        .hasMessageEndingWith(directory + ": Not a regular file");
  }

  @Test
  void writesIntoAnotherFileSystem() throws IOException {
    Path archive = directory.resolve("a.zip");
    try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
      serializer.writeFile("old", zip.getPath("entry"));
      serializer.writeFile("new", zip.getPath("entry"));
      assertThat(serializer.readFile(zip.getPath("entry"), String.class)).isEqualTo("new");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsPermissionsAndGivesANewFileTheUsualOnes() throws IOException {
    Path file = directory.resolve("file");
    serializer.writeFile("new", file);
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(directory.resolve("usual"))));
    for (String permissions : List.of("rw-------", "rwxrw-rw-", "r--r-----")) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
      serializer.writeFile("again", file);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo(permissions);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void writesThroughSymbolicLinks() throws IOException {
    Path target = Files.createDirectory(directory.resolve("real")).resolve("target");
    Path link = Files.createSymbolicLink(directory.resolve("link"), Path.of("real", "target"));
    for (String value : List.of("while it dangles", "once it does not")) {
      serializer.writeFile(value, link);
      assertThat(link).isSymbolicLink();
      assertThat(serializer.readFile(target, String.class)).isEqualTo(value);
    }
    Path loop = Files.createSymbolicLink(directory.resolve("loop"), Path.of("loop"));
    assertThatThrownBy(() -> serializer.writeFile("x", loop))
        .hasMessageEndingWith("Too many levels of symbolic links");
  }
}
