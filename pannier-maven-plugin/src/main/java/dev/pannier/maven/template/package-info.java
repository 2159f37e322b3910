/**
 * The run-time half of a rewritten class. The plugin never loads these classes: it copies their
 * bytecode, renamed, into the package of the class that it rewrites.
 *
 * <p>The copies are marked as Java 8, so this code keeps to the Java 8 API, to what all of Kryo 5
 * offers, and to no lambdas or nested classes.
 */
@NullMarked
package dev.pannier.maven.template;

import org.jspecify.annotations.NullMarked;
