package dev.nativeports.select;

import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fallback could not be downloaded, unpacked or built. */
public record InstallFailure(PortException cause) implements Reason {
    @Override
    public String text() {
        return Stream.concat(Stream.of(cause.what()), cause.evidenceLines().stream())
                .collect(Collectors.joining("\n  "));
    }

    @Override
    public List<Message> hints() {
        return cause.hints();
    }
}
