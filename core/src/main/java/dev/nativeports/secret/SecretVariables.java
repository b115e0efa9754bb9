package dev.nativeports.secret;

import java.util.List;

/** The variables that hold the engine's own secrets. No child process gets them, since a port's build may print them. */
public final class SecretVariables {
    public static final String SIGNING_KEY = "NATIVEPORTS_SIGNING_KEY";
    public static final String SIGNING_PASSPHRASE = "NATIVEPORTS_SIGNING_PASSPHRASE";
    public static final List<String> ALL = List.of(SIGNING_KEY, SIGNING_PASSPHRASE);

    private SecretVariables() {}
}
