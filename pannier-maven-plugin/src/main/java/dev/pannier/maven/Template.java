package dev.pannier.maven;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.objectweb.asm.Type;

/** The classes of the {@code template} package that get copied, and the names of the copies. */
enum Template {
  SERIALIZER("SubjectSerializer"),
  LIST_SERIALIZER("SubjectListSerializer"),
  CHOICE("Choice"),
  FIELDS("Fields"),
  NUMBERS("Numbers"),
  OBJECT_FIELD("ObjectField"),
  SCALAR("Scalar"),
  STRING_LIST_SERIALIZER("StringListSerializer"),
  STRINGS("Strings");

  static final String PACKAGE = "dev/pannier/maven/template/";

  /** Those that are copied once for each package, not for each class. */
  static final List<Template> SHARED =
      List.of(CHOICE, FIELDS, NUMBERS, OBJECT_FIELD, SCALAR, STRING_LIST_SERIALIZER, STRINGS);

  /** Keeps the copies apart when two jars, built by different plugin versions, share a package. */
  private static final String SHARED_VERSION = sharedVersion();

  private final String simpleName;

  Template(String simpleName) {
    this.simpleName = simpleName;
  }

  String internalName() {
    return PACKAGE + simpleName;
  }

  /** Returns the copy that serves the class with this internal name. */
  Type copyFor(String subject) {
    return Type.getObjectType(
        switch (this) {
          case SERIALIZER -> subject + Names.SERIALIZER_SUFFIX;
          case LIST_SERIALIZER -> subject + "$$List" + Names.SERIALIZER_SUFFIX;
          default ->
              subject.substring(0, subject.lastIndexOf('/') + 1)
                  + Names.SUPPORT_PREFIX
                  + simpleName
                  + SHARED_VERSION
                  + (this == STRING_LIST_SERIALIZER ? Names.SERIALIZER_SUFFIX : "");
        });
  }

  byte[] bytes() {
    try (InputStream in = Template.class.getResourceAsStream("/" + internalName() + ".class")) {
      return Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sharedVersion() {
    CRC32C checksum = new CRC32C();
    SHARED.forEach(template -> checksum.update(template.bytes()));
    return "_" + Long.toHexString(checksum.getValue());
  }
}
