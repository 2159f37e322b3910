package dev.pannier;

import jakarta.inject.Qualifier;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Qualifies the application's default {@link ObjectSerializer} for injection.
 *
 * <pre>
 * &#64;Inject &#64;DefaultObjectSerializer ObjectSerializer serializer;
 * </pre>
 *
 * <p>It is a {@code jakarta.inject} qualifier. In Spring, {@code pannier-spring} binds it. In Guice
 * 6 and later, bind it yourself:
 *
 * <pre>{@code
 * bind(ObjectSerializer.class).annotatedWith(DefaultObjectSerializer.class).toInstance(serializer);
 * }</pre>
 */
@Documented
@Qualifier
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE})
public @interface DefaultObjectSerializer {}
