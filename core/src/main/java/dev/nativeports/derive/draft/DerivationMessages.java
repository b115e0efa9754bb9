package dev.nativeports.derive.draft;

import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Message;
import java.util.ArrayList;
import java.util.List;

/** Collects the {@link DerivedPort remarks} of a derivation. */
public record DerivationMessages(List<Message> summary, List<Message> warnings, List<FilePosition> failedIncludes) {
    public DerivationMessages() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    public void info(Object... line) {
        summary.add(Message.of(line));
    }

    public void warn(Object... line) {
        warnings.add(Message.of(line));
    }
}
