package dev.nativeports.prefix;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.ShellWords;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.port.portfile.UsageSpec;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The script that sets up the environment of a prefix, wherever the prefix has been moved. */
final class PrefixScript {
    static final String PATH = "bin/nativeports-env";

    /** How a script in {@code bin} learns its prefix. */
    static final String START = "#!/bin/sh\nself=$(readlink -f -- \"$0\")\nprefix=${self%/bin/*}\n";

    private PrefixScript() {}

    static String of(Prefix prefix) {
        StringBuilder text = new StringBuilder(START);
        text.append("# Runs a command, or else a shell, with what it needs to use this prefix.\n");
        text.append(ShellWords.prepend("PATH", "\"$prefix/bin\""));
        text.append(ShellWords.prepend("PKG_CONFIG_PATH", "\"$prefix/lib/pkgconfig\""));
        text.append(ShellWords.prepend("CMAKE_PREFIX_PATH", "\"$prefix\""));
        Set<String> lines = new TreeSet<>();
        for (InstalledPort port : prefix.ports()) {
            Portfile portfile = port.need().portfile();
            // A jar has plugins and data in one folder. Here plugins lie below lib.
            RuntimeSpec.Carry.of(portfile)
                    .environment()
                    .forEach((name, value) -> Stream.of("", "/lib")
                            .map(folder -> value.replace("${folder}", "${prefix}" + folder))
                            .filter(moved -> exists(prefix, moved))
                            .findFirst()
                            .ifPresent(moved -> lines.add("[ -n \"${" + name + "+set}\" ] || " + export(name, moved))));
            UsageSpec.of(portfile).movedEnvironment().forEach((name, value) -> lines.add(export(name, value)));
        }
        lines.forEach(text::append);
        return text + "[ $# -gt 0 ] || set -- \"${SHELL:-sh}\"\nexec \"$@\"\n";
    }

    private static String export(String name, String value) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST, "a port sets '" + name + "', which is no variable's name")
                    .hint("use letters, digits and _ in its portfile");
        }
        return Stream.of(value.split("[$][{]prefix[}]", -1))
                .map(part -> part.isEmpty() ? "" : ShellWords.quote(part))
                .collect(Collectors.joining("\"$prefix\"", "export " + name + "=", "\n"));
    }

    private static boolean exists(Prefix prefix, String value) {
        String path = value.replace("${prefix}/", "");
        return path.equals(value)
                || prefix.runtime().has(path)
                || prefix.runtime().folders().contains(path);
    }
}
