package dev.nativeports.ship;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises an install's copy of the public certificate authorities, for which a machine's own list may stand in. */
final class AuthorityLists {
    private static final Pattern USUAL_PLACE =
            Pattern.compile("(etc/)?(ssl|pki/tls)/(certs/)?((ca)?cert[.]pem|ca-(bundle|certificates)[.](crt|pem))");
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----");

    /** A project that trusts only its own authorities has a few, and the public lists have over a hundred. */
    private static final int FEWEST = 30;

    private AuthorityLists() {}

    /** {@code file} is what the install has at that path from its prefix, if anything. */
    static boolean isOne(String path, @Nullable Path file) throws IOException {
        return USUAL_PLACE.matcher(path).matches()
                && (file == null
                        || CERTIFICATE
                                        .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                                        .results()
                                        .count()
                                >= FEWEST);
    }
}
