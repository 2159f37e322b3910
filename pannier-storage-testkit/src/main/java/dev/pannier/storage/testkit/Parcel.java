package dev.pannier.storage.testkit;

import java.io.Serializable;

/** A class that several class loaders define. */
record Parcel(String label) implements Serializable {}
