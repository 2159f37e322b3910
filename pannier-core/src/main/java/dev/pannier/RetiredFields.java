package dev.pannier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fields that were removed from this class on purpose. Their stored values are dropped without a
 * report to the {@link ReadListener}.
 *
 * @see Pannier.Builder#retiredField
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RetiredFields {

  /** The names that the fields had. */
  String[] value();
}
