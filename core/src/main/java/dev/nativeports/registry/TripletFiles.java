package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.TripletTraits;
import dev.nativeports.process.Machine;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a triplet its meaning: from a script in {@code overlay-triplets}, or else from its name. */
public final class TripletFiles {
    private static final Pattern SET = Pattern.compile("(?i)\\s*set\\s*\\(\\s*(VCPKG_\\w+)\\s*([^)]*)\\).*");
    private static final Pattern BRANCH = Pattern.compile("(?i)\\s*(end)?(if|foreach|function|macro)\\s*\\(.*");

    private TripletFiles() {}

    public static TripletTraits platform(Triplet triplet, List<Path> folders, Machine machine, Log log) {
        for (Path folder : folders) {
            Path script = folder.resolve(triplet.name() + ".cmake");
            if (machine.isFile(script)) {
                return read(triplet.name(), script, log);
            }
        }
        triplet.requireKnown();
        return TripletTraits.of(triplet);
    }

    private static TripletTraits read(String name, Path script, Log log) {
        Map<String, String> variables = variables(script, log);
        String architecture = variables.get("VCPKG_TARGET_ARCHITECTURE");
        if (architecture == null) {
            throw new PortException(ErrorKind.INVALID_MANIFEST, script + " does not set VCPKG_TARGET_ARCHITECTURE")
                    .hint("the script is read, not run: write plain set(NAME value) lines outside any if()");
        }
        String cmakeSystem =
                variables.getOrDefault("VCPKG_CMAKE_SYSTEM_NAME", "").toLowerCase(Locale.ROOT);
        String system = switch (cmakeSystem) {
            case "" -> variables.containsKey("VCPKG_XBOX_CONSOLE_TARGET") ? "xbox" : "windows";
            case "windowsstore" -> "uwp";
            case "darwin" -> "osx";
            case "sunos" -> "solaris";
            default -> cmakeSystem;
        };
        Map<String, Boolean> forced = new HashMap<>();
        for (String word :
                variables.getOrDefault("VCPKG_DEP_INFO_OVERRIDE_VARS", "").split("[;\\s]+", -1)) {
            forced.putIfAbsent(word.replaceFirst("^!", ""), !word.startsWith("!"));
        }
        forced.putIfAbsent("staticcrt", "static".equals(variables.get("VCPKG_CRT_LINKAGE")));
        Linkage linkage = "static".equals(variables.get("VCPKG_LIBRARY_LINKAGE")) ? Linkage.STATIC : Linkage.DYNAMIC;
        return new TripletTraits(new Triplet(name, architecture, system, linkage), forced);
    }

    private static Map<String, String> variables(Path script, Log log) {
        Map<String, String> variables = new HashMap<>();
        int depth = 0;
        for (String line : Io.get("read " + script, () -> Files.readAllLines(script, StandardCharsets.ISO_8859_1))) {
            Matcher branch = BRANCH.matcher(line);
            Matcher set = SET.matcher(line);
            if (branch.matches()) {
                depth += branch.group(1) == null ? 1 : -1;
            } else if (set.matches() && depth == 0) {
                variables.put(set.group(1), set.group(2).replace("\"", "").strip());
            } else if (set.matches()) {
                log.warn(script + ": " + line.strip() + " is ignored, as the script's conditions are not run");
            }
        }

        return variables;
    }
}
