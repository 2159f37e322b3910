package dev.pannier.maven;

/**
 * A class that is to be rewritten. It always gets a serializer, and may get the interface too.
 *
 * @param hasKryoMethods whether its source, or a parent's, has a method with a signature from
 *     {@code KryoSerializable}
 */
record Plan(CompiledClass type, Layout layout, Additions additions, boolean hasKryoMethods) {}
