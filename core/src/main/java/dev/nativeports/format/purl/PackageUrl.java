package dev.nativeports.format.purl;

import dev.nativeports.secret.Urls;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A package URL. An empty namespace or qualifier is left out. */
public record PackageUrl(
        String type,
        String namespace,
        String name,
        @Nullable String version,
        Map<String, String> qualifiers) {

    private static final Pattern REPOSITORY =
            Pattern.compile("(?<=[?&]vcs_url=)(?:[\\w.*+-]|%\\p{XDigit}{2})+?(?=%40[0-9a-f]{40}$)");

    private static final Pattern VERSION = Pattern.compile("^[^@?#]++@((?:[^?#%]|%\\p{XDigit}{2})++)");

    public static PackageUrl of(String type, String namespace, String name, @Nullable String version) {
        return new PackageUrl(type, namespace, name, version, Map.of());
    }

    public PackageUrl with(String qualifier, String value) {
        Map<String, String> more = new TreeMap<>(qualifiers);
        more.put(qualifier, value);
        return new PackageUrl(type, namespace, name, version, more);
    }

    /** As the specification spells it. */
    public String canonical() {
        return text(part -> formEncoded(part)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~")
                .replace("%3A", ":"));
    }

    /** As lock files spell a download's. They are compared as text, so this must never change. */
    public String locked() {
        return text(type.equals("conda") ? UnaryOperator.identity() : PackageUrl::formEncoded);
    }

    /** A {@link #locked} package URL without the secrets in its repository's address. */
    public static String withoutSecrets(String locked) {
        return REPOSITORY.matcher(locked).replaceAll(found -> {
            String address = URLDecoder.decode(found.group(), StandardCharsets.UTF_8);
            return formEncoded(Urls.withoutSecrets(address));
        });
    }

    /** A package URL without a repository's address that is a folder of this machine. */
    public static String withoutFolders(String purl) {
        return purl.replaceAll("(?i)(?<=[?&])vcs_url=git(%2B|[+])file(%3A|:)[^&#]*&?", "")
                .replaceFirst("[?&]$", "");
    }

    /** The part of a package URL that names the package. */
    public static String withoutVersion(String purl) {
        return purl.replaceFirst("[@?#].*", "");
    }

    /** The version in a package URL, however it is spelt. */
    public static Optional<String> versionOf(String purl) {
        return VERSION.matcher(purl)
                .results()
                .findFirst()
                .map(found -> URLDecoder.decode(found.group(1).replace("+", "%2B"), StandardCharsets.UTF_8));
    }

    private String text(UnaryOperator<String> encode) {
        String query = qualifiers.entrySet().stream()
                .filter(qualifier -> !qualifier.getValue().isEmpty())
                .map(qualifier -> qualifier.getKey() + "=" + encode.apply(qualifier.getValue()))
                .sorted()
                .collect(Collectors.joining("&"));
        return "pkg:" + type + "/" + (namespace.isEmpty() ? "" : encode.apply(namespace) + "/") + encode.apply(name)
                + (version == null ? "" : "@" + encode.apply(version)) + (query.isEmpty() ? "" : "?" + query);
    }

    private static String formEncoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
