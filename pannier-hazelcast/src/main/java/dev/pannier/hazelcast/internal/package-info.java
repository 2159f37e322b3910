/** The backend that joins the cluster's stores and queues. */
@NullMarked
package dev.pannier.hazelcast.internal;

import org.jspecify.annotations.NullMarked;
