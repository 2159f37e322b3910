package dev.pannier.internal.engine.schema;

/** All that a message says of a value's type: enough to find where the value ends. */
public sealed interface StoredType permits Builtin, Definition, StoredType.Constant {

  /** Returns the class name as it was stored. */
  String className();

  /** Returns whether each value of this type takes an id, so that it can be referred to. */
  boolean takesId();

  /** One constant of an enum. It is a type of its own, so that repeating it takes one byte. */
  record Constant(Definition type, String name) implements StoredType {
    @Override
    public String className() {
      return type.className();
    }

    @Override
    public boolean takesId() {
      return false;
    }
  }
}
