package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks bindings against what GCC and binutils say of the same headers and libraries. */
final class Oracle {
    private static final Pattern PROTOTYPE = Pattern.compile("(?m)^/\\* .*? \\*/ .*?(\\w+) \\((?!\\*)(.*);");
    private static final Pattern STRUCT =
            Pattern.compile("<pre>([\\w ]+)</pre>[^{]*?public static class (\\w+) extends Struct<");

    private final BindingsBench bench;
    private final InstalledPort port;
    private final Bindings bindings;
    private final String source;

    Oracle(BindingsBench bench, InstalledPort port) throws IOException {
        this.bench = bench;
        this.port = port;
        this.bindings = bench.bind().get(port.name());
        StringBuilder all = new StringBuilder();
        for (Path file : Trees.files(bindings.sources())) {
            all.append(Files.readString(file));
        }
        this.source = all.toString();
    }

    /** Every function that is both declared and exported has a method, unless it takes a va_list and is reported. */
    void checkCoverage(int atLeast) throws IOException {
        Set<String> exported = new HashSet<>();
        for (LibraryFile library : port.library().libraries()) {
            bench.run(Command.of(
                            "nm",
                            "-D",
                            "--defined-only",
                            "--format=just-symbols",
                            library.link().toString()))
                    .forEach(symbol -> exported.add(symbol.replaceFirst("@.*", "")));
        }
        Path listing = bench.folder().resolve("prototypes.txt");
        compile("", "-fsyntax-only", "-aux-info", listing.toString());
        Set<String> wanted = new TreeSet<>();
        Set<String> takeVaList = new TreeSet<>();
        PROTOTYPE
                .matcher(Files.readString(listing))
                .results()
                .filter(function -> exported.contains(function.group(1)))
                .forEach(function ->
                        (function.group(2).contains("va_list") ? takeVaList : wanted).add(function.group(1)));
        Set<String> methods = Pattern.compile("(?m)^    public static \\S+ (\\w+)\\(")
                .matcher(source)
                .results()
                .map(method -> method.group(1))
                .collect(Collectors.toSet());
        System.out.println(
                port.name() + " " + port.library().version() + ": " + wanted.size() + " declared and exported, "
                        + takeVaList.size() + " more take a va_list, " + bindings.functions() + " bound");

        assertThat(wanted).hasSizeGreaterThanOrEqualTo(atLeast).isSubsetOf(methods);
        assertThat(takeVaList)
                .isSubsetOf(
                        bindings.skipped().stream().map(Bindings.Skipped::name).toList());
        assertThat(bindings.functions()).isGreaterThanOrEqualTo(wanted.size());
        assertThat(bindings.skipped())
                .noneMatch(skipped -> skipped.reason().contains("could not be read")
                        || skipped.name().contains("."));
    }

    /** Every destructor and result type in the portfile fits the real headers. */
    void checkDestructors() {
        assertThat(bindings.skipped())
                .noneMatch(skipped -> skipped.name().matches("(owned\\(\\)|the result type) of .*"));
        port.need()
                .portfile()
                .bindings()
                .destructors()
                .values()
                .forEach(function -> assertThat(source)
                        .contains("." + BindingsSpec.names(function).get(0).replace(" == 0", "") + "(new "));
    }

    /** Java has the size and offsets that a C program prints, for every struct. */
    void checkLayouts() throws IOException {
        Map<String, String> cNames = new HashMap<>();
        STRUCT.matcher(source.replaceAll("(?m)^ +\\* (?!<pre>).*", ""))
                .results()
                .forEach(struct -> cNames.put(struct.group(2), struct.group(1)));
        Path layout = bindings.classes()
                .resolve("META-INF/nativeports/" + port.name() + "/"
                        + Triplet.host().javacppPlatform() + "/layout");
        List<String> questions = new ArrayList<>();
        StringBuilder program = new StringBuilder("#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n");
        Pattern.compile("(?m)^member (\\w+) ([\\w.]+)")
                .matcher(Files.readString(layout))
                .results()
                .forEach(member -> {
                    String type = cNames.get(member.group(1));
                    String name = member.group(2);
                    String question = bindings.className() + "$" + member.group(1) + " " + name;
                    String value =
                            name.equals("sizeof") ? "sizeof(" + type + ")" : "offsetof(" + type + ", " + name + ")";
                    questions.add(question);
                    program.append("printf(\"" + question + " %zu\\n\", " + value + ");\n");
                });
        Path executable = bench.folder().resolve("layouts");
        compile(program + "}\n", "-o", executable.toString());

        assertThat(bench.run(
                        "Layouts",
                        Files.write(bench.folder().resolve("layouts.txt"), questions)
                                .toString()))
                .hasSizeGreaterThan(5)
                .isEqualTo(bench.run(Command.of(executable.toString())));
    }

    private void compile(String text, String... options) throws IOException {
        BindingsSpec spec = port.need().portfile().bindings();
        String includes = Stream.concat(
                        spec.headers().stream(),
                        port.need().port().features().stream()
                                .flatMap(name ->
                                        Stream.ofNullable(spec.features().get(name)))
                                .flatMap(feature -> feature.headers().stream()))
                .map(header -> "#include <" + header + ">\n")
                .collect(Collectors.joining());
        List<String> command = new ArrayList<>(List.of("gcc", "-w", "-D_GNU_SOURCE"));
        for (InstalledPort each : bench.ports()) {
            each.library().includeDirs().forEach(folder -> command.add("-I" + folder));
            each.library().definitions().forEach(definition -> command.add("-D" + definition));
        }
        command.addAll(List.of(options));
        command.add(Files.writeString(bench.folder().resolve("oracle.c"), includes + text)
                .toString());
        bench.run(Command.of(command));
    }
}
