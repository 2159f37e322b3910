package dev.pannier.maven;

import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** The names that the plugin looks for in class files, and those that it puts there. */
final class Names {
  static final String KRYO_PACKAGE = "com/esotericsoftware/kryo/";
  static final Type KRYO = Type.getObjectType(KRYO_PACKAGE + "Kryo");
  static final Type INPUT = Type.getObjectType(KRYO_PACKAGE + "io/Input");
  static final Type OUTPUT = Type.getObjectType(KRYO_PACKAGE + "io/Output");
  static final Type SERIALIZER = Type.getObjectType(KRYO_PACKAGE + "Serializer");
  static final String KRYO_SERIALIZABLE = KRYO_PACKAGE + "KryoSerializable";
  static final String DEFAULT_SERIALIZER = "L" + KRYO_PACKAGE + "DefaultSerializer;";
  static final String WRITE_DESCRIPTOR = Type.getMethodDescriptor(Type.VOID_TYPE, KRYO, OUTPUT);
  static final String READ_DESCRIPTOR = Type.getMethodDescriptor(Type.VOID_TYPE, KRYO, INPUT);

  static final Type OBJECT = Type.getType(Object.class);
  static final Type STRING = Type.getType(String.class);
  static final String SERIAL_VERSION_UID = "serialVersionUID";

  /** Starts the name of each generated method that is not part of {@code KryoSerializable}. */
  static final String METHOD_PREFIX = "pannier$";

  // Pannier's "kryo" format relies on these two to treat a rewritten class as untouched.
  static final String MARKER_FIELD = "pannier$kryo";
  static final String SERIALIZER_SUFFIX = "$PannierKryoSerializer";

  /** Starts the simple name of each class that the serializers of one package share. */
  static final String SUPPORT_PREFIX = "PannierKryo$";

  private static final Pattern SUPPORT_CLASS =
      Pattern.compile("(.*/)?" + Pattern.quote(SUPPORT_PREFIX) + "[A-Za-z]+_[0-9a-f]+");

  private Names() {}

  static boolean isKryoSerializableMethod(String name, String descriptor) {
    return (name.equals("write") && descriptor.equals(WRITE_DESCRIPTOR))
        || (name.equals("read") && descriptor.equals(READ_DESCRIPTOR));
  }

  static boolean isGenerated(String internalName) {
    return internalName.endsWith(SERIALIZER_SUFFIX)
        || SUPPORT_CLASS.matcher(internalName).matches();
  }
}
