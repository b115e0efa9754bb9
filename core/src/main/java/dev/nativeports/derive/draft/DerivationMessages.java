package dev.nativeports.derive.draft;

import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Message;
import java.util.ArrayList;
import java.util.List;

/** Collects the {@link DerivedPort remarks} of a derivation. */
public record DerivationMessages(List<String> summary, List<Message> warnings, List<FilePosition> failedIncludes) {
    public DerivationMessages() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    public void info(String line) {
        summary.add(line);
    }

    public void warn(Object... line) {
        warnings.add(Message.of(line));
    }
}
