package nativeports.runtime.internal;

import java.io.File;
import java.util.Optional;

/** The running machine's list of certificate authorities, which its administrator keeps current. */
final class TrustStore {
    /** Debian and Alpine; Red Hat, new and old; SUSE; macOS and the BSDs. */
    private static final String[] PLACES = {
        "/etc/ssl/certs/ca-certificates.crt",
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
        "/etc/pki/tls/certs/ca-bundle.crt",
        "/etc/pki/tls/cert.pem",
        "/etc/ssl/ca-bundle.pem",
        "/etc/ssl/cert.pem"
    };

    private TrustStore() {}

    /** Each with a zero after it. */
    static String places() {
        return String.join("\0", PLACES) + "\0";
    }

    /** On Windows any user could make such a folder at the top of a drive. */
    static Optional<String> file() {
        for (String place : PLACES) {
            if (!Platform.isWindows() && new File(place).length() > 0) {
                return Optional.of(place);
            }
        }
        return Optional.empty();
    }
}
