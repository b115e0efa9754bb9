package dev.nativeports.platform;

import dev.nativeports.process.Machine;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the machine's os-release says about its Linux distribution. */
public final class Distribution {
    private static final String RELEASE = "/etc/os-release";
    private static final String VENDORS_RELEASE = "/usr/lib/os-release";

    private final Machine machine;

    public Distribution(Machine machine) {
        this.machine = machine;
    }

    /** Such as {@code debian}. */
    public String id() {
        return word("ID").orElse("unknown");
    }

    /** Such as {@code debian-12}, or {@code debian-sid} for a release with no number. Cache keys hold it. */
    public String name() {
        return id() + "-"
                + word("VERSION_ID").or(() -> word("VERSION_CODENAME")).orElse("unknown");
    }

    /** The name, if the release has a number. */
    public Optional<String> numberedName() {
        return word("ID").flatMap(id -> word("VERSION_ID")).map(number -> name());
    }

    /** Its id, and then those of the distributions that it derives from. */
    public List<String> families() {
        return Stream.of("ID", "ID_LIKE")
                .flatMap(key -> value(RELEASE, key).or(() -> value(VENDORS_RELEASE, key)).stream())
                .flatMap(ids -> Stream.of(ids.split(" +", -1)))
                .toList();
    }

    private Optional<String> word(String key) {
        return value(RELEASE, key).map(words -> words.split(" ", 2)[0]);
    }

    private Optional<String> value(String file, String key) {
        Matcher line = Pattern.compile("(?m)^" + key + "=[\"']?([\\w.-][\\w. -]*)")
                .matcher(machine.text(machine.systemPath(file)));
        return line.find() ? Optional.of(line.group(1).strip()) : Optional.empty();
    }
}
