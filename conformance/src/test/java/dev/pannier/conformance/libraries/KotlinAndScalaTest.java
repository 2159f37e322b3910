package dev.pannier.conformance.libraries;

import static dev.pannier.conformance.libraries.LibraryChecks.behaveAlike;
import static dev.pannier.conformance.libraries.LibraryChecks.stayEqual;
import static dev.pannier.conformance.libraries.LibraryChecks.staySingletons;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The samples are written in those languages, so that their real compilers shape the classes. */
final class KotlinAndScalaTest {
  @TestFactory
  Stream<DynamicTest> kotlinSingletons() {
    return staySingletons(KotlinSamples.singletons());
  }

  @TestFactory
  Stream<DynamicTest> kotlinValues() {
    return stayEqual(KotlinSamples.values());
  }

  @TestFactory
  Stream<DynamicTest> kotlinFunctions() {
    return behaveAlike(KotlinSamples.functions(), function -> function.invoke(3));
  }

  @TestFactory
  Stream<DynamicTest> scalaSingletons() {
    return staySingletons(ScalaSamples.singletons());
  }

  @TestFactory
  Stream<DynamicTest> scalaValues() {
    return stayEqual(ScalaSamples.values());
  }

  @TestFactory
  Stream<DynamicTest> scalaFunctions() {
    return behaveAlike(ScalaSamples.functions(), function -> function.apply(3));
  }
}
