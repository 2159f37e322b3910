/** Pannier in Spring: the XML namespace, Boot's auto-configuration, JMS and Spring Batch. */
@org.jspecify.annotations.NullMarked
// Spring has stable names but no descriptors, and the module for Batch 6 is built after this one.
@SuppressWarnings({"requires-transitive-automatic", "module"})
open module dev.pannier.spring {
  requires transitive dev.pannier;
  requires transitive jakarta.inject;
  requires java.desktop;
  requires java.xml;
  requires spring.aop;
  requires spring.beans;
  requires spring.context;
  requires transitive spring.core;
  requires static dev.pannier.jms;
  requires static dev.pannier.rocksdb;
  requires static dev.pannier.storage;
  requires static org.jspecify;
  requires static spring.batch.core;
  requires static spring.batch.infrastructure;
  requires static spring.boot;
  requires static spring.boot.autoconfigure;
  requires static spring.jms;
  requires static spring.tx;

  exports dev.pannier.spring;
  exports dev.pannier.spring.batch;
  exports dev.pannier.spring.batch5;
  exports dev.pannier.spring.boot;
  exports dev.pannier.spring.jms;
  exports dev.pannier.spring.internal.staging to
      dev.pannier.spring.batch6;
}
