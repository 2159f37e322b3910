package dev.pannier.storage;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a rewrite has done, or in a dry run would have done.
 *
 * @param rewritten values that were replaced
 * @param unchanged values that already had the bytes that the serializer writes
 * @param superseded values that were changed or removed by others before they could be replaced
 * @param failed values that stay in their old form
 * @param failures the first 100 of those, each with the reason
 */
public record RewriteReport(
    long rewritten, long unchanged, long superseded, long failed, Map<Location, String> failures) {

  /** Creates a report with its own copy of the failures. */
  public RewriteReport {
    failures = Collections.unmodifiableMap(new LinkedHashMap<>(failures));
  }

  /** Returns the number of values that have been looked at. */
  public long examined() {
    return rewritten + unchanged + superseded + failed;
  }
}
