package dev.nativeports.resolver;

import dev.nativeports.api.Network.TransferException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.aether.transfer.ChecksumFailureException;

/** Reads what went wrong from the exceptions of Maven's transports. */
final class TransferFailures {
    private TransferFailures() {}

    static TransferException of(Exception failure) {
        return described(String.valueOf(failure.getMessage()), failure);
    }

    /** Maven 3.8 says only "transfer failed", and keeps the reason in the cause. */
    static TransferException withCause(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        Throwable cause = failure.getCause();
        return described(
                cause == null || message.contains(String.valueOf(cause.getMessage()))
                        ? message
                        : message + ": " + cause,
                failure);
    }

    /** Whether a failure is an answer with that HTTP status. The transports share no exception that carries it. */
    static boolean answered(int status, Throwable failure) {
        Pattern number = Pattern.compile("(?<![\\w.:/-])" + status + "(?![\\w./-])");
        return causes(failure)
                .anyMatch(cause ->
                        number.matcher(String.valueOf(cause.getMessage())).find());
    }

    static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    /** A number in a message is never taken for 404: only the transport can say that a file is missing. */
    private static TransferException described(String message, Exception failure) {
        int status = IntStream.of(403, 401, 407, 400, 402, 405, 406)
                .filter(candidate -> answered(candidate, failure))
                .findFirst()
                .orElse(TransferException.NO_STATUS);
        return new TransferException(
                message, status, causes(failure).anyMatch(ChecksumFailureException.class::isInstance), failure);
    }

    static TransferException missing(Exception failure) {
        return new TransferException(String.valueOf(failure.getMessage()), 404, false, failure);
    }
}
