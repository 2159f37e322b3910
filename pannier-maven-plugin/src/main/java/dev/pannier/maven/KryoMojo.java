package dev.pannier.maven;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Rewrites compiled classes so that Kryo writes and reads them with generated code. */
@Mojo(
    name = "kryo",
    defaultPhase = LifecyclePhase.PROCESS_CLASSES,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class KryoMojo extends AbstractMojo {
  /**
   * The classes to rewrite: <code>shop.Order</code>, <code>shop.*</code> for a package, or <code>
   * shop.**</code> for its subpackages too.
   */
  @Parameter(property = "pannier.includes")
  private List<String> includes = List.of();

  /** The classes to leave alone although they are included, in the same form. */
  @Parameter(property = "pannier.excludes")
  private List<String> excludes = List.of();

  /** The directory of the compiled classes, which are rewritten in place. */
  @Parameter(defaultValue = "${project.build.outputDirectory}", required = true)
  private File classesDirectory;

  @Parameter(defaultValue = "${project.compileClasspathElements}", readonly = true)
  private List<String> classPath = List.of();

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    try {
      Report report =
          KryoRewrite.run(
              classesDirectory.toPath(),
              classPath.stream().map(Path::of).toList(),
              new ClassPatterns(includes, excludes));
      report.lines().forEach(getLog()::info);
      report.warnings().forEach(getLog()::warn);
    } catch (RewriteException e) {
      throw new MojoFailureException(e.getMessage() + " No class file was changed.", e);
    } catch (IOException | UncheckedIOException e) {
      throw new MojoExecutionException("Cannot rewrite the classes in " + classesDirectory, e);
    }
  }
}
