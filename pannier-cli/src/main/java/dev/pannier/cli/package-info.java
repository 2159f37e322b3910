/** The command behind {@code bin/pannier}. Each subcommand has a package of its own. */
@NullMarked
package dev.pannier.cli;

import org.jspecify.annotations.NullMarked;
