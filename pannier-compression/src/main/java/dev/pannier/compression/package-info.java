/** LZ4 and Zstandard. The classes are public only so that the service loader can make them. */
@NullMarked
package dev.pannier.compression;

import org.jspecify.annotations.NullMarked;
