package dev.pannier.examples;

import java.time.Instant;
import java.util.UUID;

/** It needs neither {@code Serializable} nor an allow list: it is in the application's package. */
record Order(UUID id, String product, Instant placed) {}
