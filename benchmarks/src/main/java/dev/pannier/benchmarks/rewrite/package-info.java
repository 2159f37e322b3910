/** Classes rewritten by pannier-maven-plugin, against the same classes under FieldSerializer. */
@NullMarked
package dev.pannier.benchmarks.rewrite;

import org.jspecify.annotations.NullMarked;
