/** Staging for Spring Batch 6. Start at {@link dev.pannier.spring.batch6.Staging}. */
@org.jspecify.annotations.NullMarked
// Spring has stable names but no descriptors, and "batch6" names Spring Batch's version.
@SuppressWarnings({"requires-transitive-automatic", "module"})
module dev.pannier.spring.batch6 {
  requires transitive dev.pannier.spring;
  requires transitive dev.pannier.storage;
  requires transitive spring.batch.core;
  requires transitive spring.batch.infrastructure;
  requires static org.jspecify;

  exports dev.pannier.spring.batch6;
}
