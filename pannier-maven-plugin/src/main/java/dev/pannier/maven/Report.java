package dev.pannier.maven;

import java.util.ArrayList;
import java.util.List;

/** What a run tells the user: the fate of each included class, and what needs attention. */
record Report(List<String> lines, List<String> warnings) {
  Report() {
    this(new ArrayList<>(), new ArrayList<>());
  }
}
