package dev.nativeports.cli;

import dev.nativeports.api.ErrorKind;

/** How a command ends. {@code run} ends with its program's code once that has started. */
enum ExitCode {
    OK(0, "Success"),
    FAILED(1, "Any other failure"),
    USAGE(2, "A wrong option or request"),
    NOT_FOUND(3, "A port or a library cannot be had"),
    NETWORK(4, "A download failed, or is needed offline"),
    LOCK_DRIFT(5, "The lock file differs");

    private final int number;
    private final String meaning;

    ExitCode(int number, String meaning) {
        this.number = number;
        this.meaning = meaning;
    }

    static ExitCode of(ErrorKind kind) {
        return switch (kind) {
            case INVALID_REQUEST -> USAGE;
            case NOT_FOUND, NOT_IN_BASELINE, NO_REGISTRY, NO_VERSION_ENTRY, UNSUPPORTED, WITHDRAWN, WRONG_LOCATION ->
                NOT_FOUND;
            case DOWNLOAD_FAILED, OFFLINE -> NETWORK;
            case LOCK_DRIFT -> LOCK_DRIFT;
            default -> FAILED;
        };
    }

    int number() {
        return number;
    }

    String meaning() {
        return meaning;
    }
}
