package dev.nativeports.testing;

import dev.nativeports.format.json.Json;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An overlay port with bindings, whose library of one function is built from an archive, with or without patches. */
public final class SourcePort {
    private SourcePort() {}

    /** Each patch adds one to what {@code NAME()} returns, and raises the port version after the first. */
    public static void write(Path ports, String name, String version, String... patches) throws IOException {
        Path archive = ports.resolveSibling(name + "-" + version + ".tar");
        Trees.write(
                archive,
                new TarFile()
                        .file("top/" + name + ".h", "int " + name + "(void);\n")
                        .file("top/" + name + ".c", line(name, 0))
                        .file("top/LICENSE", "Copyright 2020 The authors\n")
                        .file("top/Makefile", """
                        all:
                        \t$(CC) -shared -fPIC -Wl,-soname,libNAME.so.1 -o libNAME.so.1 NAME.c
                        install:
                        \tmkdir -p $(OUT)/lib $(OUT)/include
                        \tcp libNAME.so.1 $(OUT)/lib && ln -s libNAME.so.1 $(OUT)/lib/libNAME.so && cp NAME.h $(OUT)/include
                        OUT = $(DESTDIR)$(PREFIX)
                        """.replace("NAME", name))
                        .bytes());
        Path port = ports.resolve(name);
        List<String> names = new ArrayList<>();
        for (String patch : patches) {
            Trees.write(
                    port.resolve(patch),
                    "Subject: Count once more\n\nThis leaves CVE-2020-0001 as it is.\n--- a/" + name + ".c\n+++ b/"
                            + name + ".c\n@@ -1 +1 @@\n-" + line(name, names.size()) + "+"
                            + line(name, names.size() + 1));
            names.add(patch);
        }
        Trees.write(
                port.resolve("vcpkg.json"),
                Json.text(Map.of(
                        "name",
                        name,
                        "version",
                        version,
                        "port-version",
                        Math.max(0, patches.length - 1),
                        "license",
                        "MIT",
                        "homepage",
                        "https://reader:hunter2secret@example.org/" + name)));
        Map<String, Object> build = Map.of(
                "urls", List.of(archive.toUri()), "sha256", Hashes.sha256(archive), "system", "make", "patches", names);
        Trees.write(
                port.resolve("portfile.json"),
                Json.text(Map.of(
                        "formatVersion", 1,
                        "redistributable", true,
                        "probe", Map.of("header", name + ".h", "libraries", List.of(name)),
                        "bindings", Map.of("headers", List.of(name + ".h")),
                        "sources", Map.of("build", List.of(build)))));
    }

    private static String line(String name, int value) {
        return "int " + name + "(void) { return " + value + "; }\n";
    }
}
