/** What plugs Pannier into Hazelcast's own serialization. */
@NullMarked
package dev.pannier.hazelcast.internal.serialization;

import org.jspecify.annotations.NullMarked;
