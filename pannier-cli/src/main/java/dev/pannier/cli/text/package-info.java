/** What the commands share: arguments as people type them, and output as they read it. */
@NullMarked
package dev.pannier.cli.text;

import org.jspecify.annotations.NullMarked;
