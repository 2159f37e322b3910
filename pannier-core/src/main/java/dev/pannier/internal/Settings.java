package dev.pannier.internal;

import dev.pannier.internal.guard.AllowList;
import dev.pannier.spi.Limits;

/** What formats need to know of a serializer's configuration. Immutable. */
public record Settings(
    AllowList allowList, Limits limits, ClassChanges changes, UserCodecs codecs) {}
