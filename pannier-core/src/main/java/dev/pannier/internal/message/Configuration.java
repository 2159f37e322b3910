package dev.pannier.internal.message;

import dev.pannier.internal.Settings;
import dev.pannier.internal.guard.AllowList;
import dev.pannier.spi.Compression;
import dev.pannier.spi.FormatProvider;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a builder was told, apart from the context. Immutable.
 *
 * @param nativeAllowList the allow list of the settings, plus the classes that have a codec
 * @param writer the name of the format that is written
 * @param alsoRead the names of the other formats that are read, the fallback among them
 * @param providers the formats that are not built in, by name
 */
public record Configuration(
    Settings settings,
    AllowList nativeAllowList,
    String writer,
    Set<String> alsoRead,
    Map<String, FormatProvider> providers,
    @Nullable Compression compression,
    int level,
    boolean checksum,
    boolean canonical,
    @Nullable ClassLoader loader) {}
