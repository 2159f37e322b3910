/**
 * The {@code kryo} goal. {@link dev.pannier.maven.KryoRewrite} is the whole job: it reads the
 * compiled classes, plans, generates in memory, and only then changes files.
 */
@NullMarked
package dev.pannier.maven;

import org.jspecify.annotations.NullMarked;
