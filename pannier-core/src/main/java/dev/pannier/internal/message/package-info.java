/** What surrounds every format: header, checksum, compression, size limit and files. */
@NullMarked
package dev.pannier.internal.message;

import org.jspecify.annotations.NullMarked;
