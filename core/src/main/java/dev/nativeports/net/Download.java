package dev.nativeports.net;

import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.secret.Urls;

/**
 * A package or archive that a fallback was made from.
 *
 * @param name its file name
 * @param purl its package URL
 * @param hash {@code sha256:…} or {@code sha512:…}
 */
public record Download(String name, String purl, String hash) {
    /** It goes into lock files, bills of materials and binary caches, so it keeps no secret of its address. */
    public Download {
        purl = PackageUrl.withoutSecrets(purl);
        name = purl.startsWith("pkg:generic/") && Urls.isToken(name) ? "download" : name;
    }
}
