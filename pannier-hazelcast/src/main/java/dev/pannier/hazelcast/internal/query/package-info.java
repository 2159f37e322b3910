/** What members run to answer a query from stored bytes. */
@NullMarked
package dev.pannier.hazelcast.internal.query;

import org.jspecify.annotations.NullMarked;
