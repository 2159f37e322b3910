/** The names of the maps, and how code is called on members. */
@NullMarked
package dev.pannier.hazelcast.internal.remote;

import org.jspecify.annotations.NullMarked;
