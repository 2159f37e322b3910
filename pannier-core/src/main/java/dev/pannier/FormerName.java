package dev.pannier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The names under which a class, field, record component or enum constant was stored before. The
 * native format follows them when it reads, and always writes the present name.
 *
 * <p>A renamed class is found among the expected type, the declared types of the classes read so
 * far, and the class files of the allowed packages. For a class that is in none of these, or that
 * you cannot edit, use {@link Pannier.Builder#renamedClass}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface FormerName {

  /** The old names. A class's is as {@link Class#getName()} gave it: {@code a.Outer$Inner}. */
  String[] value();
}
