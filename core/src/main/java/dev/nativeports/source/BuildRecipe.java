package dev.nativeports.source;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.SourcesSpec;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Services;
import dev.nativeports.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a library from source with its own build system. */
final class BuildRecipe implements Recipe {
    private static final Pattern NOTICE = Pattern.compile("(?i)licen[cs]e|copying|copyright|notice");
    private static final Duration STEP_LIMIT = Duration.ofHours(2);

    /** What Make, libtool and shell scripts leave alone in a path. */
    private static final Pattern PLAIN_PATH = Pattern.compile("[A-Za-z0-9_./\\\\:+~-]+");

    private final Services services;
    private final LibraryNeed need;
    private final SourcesSpec.Build entry;
    private final Linkage linkage;
    private final Map<String, Library> dependencies;
    private final Supply supply;
    private final Path log;
    private final EntryFields fields;
    private final BuildSystem system;
    private final BuildOptions options;

    BuildRecipe(
            Services services,
            LibraryNeed need,
            SourcesSpec.Build entry,
            Linkage linkage,
            Map<String, Library> dependencies,
            Supply supply,
            Path log) {
        this.services = services;
        this.need = need;
        this.entry = entry;
        this.linkage = linkage;
        this.dependencies = dependencies;
        this.supply = supply;
        this.log = log;
        this.options = new BuildOptions(need, entry, linkage, dependencies);
        this.fields = new EntryFields(need.name());
        this.system = BuildSystem.valueOf(fields.matching(
                        "system", entry.system(), "cmake|make|autotools|meson", "cmake, make, autotools or meson")
                .toUpperCase(Locale.ROOT));
    }

    @Override
    public String label() {
        return supply instanceof PinnedSupply pinned ? pinned.label() : "apt source " + entry.aptSource();
    }

    @Override
    public Optional<String> version() {
        return Optional.ofNullable(entry.version())
                .or(() -> supply instanceof AptSupply apt
                        ? apt.version(false)
                        : Optional.of(need.port().version()));
    }

    @Override
    public Supply supply() {
        return supply;
    }

    /** A source package goes by its name and distribution, so that a binary cache can serve it with no call of apt. */
    @Override
    public boolean keyNeedsFiles() {
        return entry.aptSource() == null;
    }

    @Override
    public CacheKey key(CacheKey base) {
        CacheKey key = base.with("linkage", linkage.id())
                .with(
                        "build",
                        String.join(
                                        "\n",
                                        entry.system(),
                                        Objects.requireNonNullElse(entry.subfolder(), "."),
                                        String.join(" ", entry.targets()))
                                .strip())
                .with("options", String.join("\n", options.written()))
                .withLocal(
                        "compiler",
                        services.toolchains()
                                .find(need.triplet())
                                .map(Toolchain::identity)
                                .orElse("none"))
                .shared(need.portfile().redistributable() && need.portfile().eula() == null && !entry.fixedPrefix());
        if (entry.aptSource() != null) {
            key = key.with("source package", entry.aptSource() + " of " + new Distribution(services.machine()).name());
        }
        if (entry.fixedPrefix()) {
            key = key.withLocal("cache", services.store().root().toString());
        }
        for (int i = 0; i < entry.patches().size(); i++) {
            key = key.with("patch " + (i + 1), Hashes.sha256(patch(i)));
        }
        for (Map.Entry<String, String> flags :
                BuildJob.userFlags(services, need.triplet()).entrySet()) {
            key = key.with(flags.getKey(), flags.getValue());
        }
        for (Map.Entry<String, Library> dependency : dependencies.entrySet()) {
            Library library = dependency.getValue();
            List<Path> files = Stream.concat(
                            Stream.of(library.header()),
                            library.libraries().stream().map(LibraryFile::link))
                    .toList();
            key = key.with(
                            "with " + dependency.getKey(),
                            library.version() + " " + library.linkage().id() + " "
                                    + library.libraries().stream()
                                            .map(LibraryFile::soname)
                                            .toList())
                    .with("header of " + dependency.getKey(), Hashes.sha256(library.header()))
                    .withLocal(
                            "files of " + dependency.getKey(),
                            files.stream()
                                    .map(file -> file + " "
                                            + Machine.state(services.machine().watch(file)))
                                    .collect(Collectors.joining("; ")));
        }
        return key;
    }

    @Override
    public Optional<Obstacle> missingTool() {
        List<String> missing = new ArrayList<>();
        if (services.toolchains().find(need.triplet()).isEmpty()) {
            missing.add("a C and C++ compiler for " + need.triplet());
        }
        List<List<String>> tools = new ArrayList<>(system.tools(need.triplet()));
        entry.tools().forEach(tool -> tools.add(List.of(tool)));
        if (!entry.patches().isEmpty()) {
            tools.add(List.of("patch"));
        }
        if (entry.aptSource() != null) {
            tools.add(List.of("dpkg-source"));
        }
        tools.stream()
                .filter(choices -> choices.stream()
                        .allMatch(tool -> services.machine().which(tool).isEmpty()))
                .forEach(choices -> missing.add(String.join(" or ", choices)));
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Obstacle(
                        "building needs what is not on the PATH: " + String.join(", ", missing),
                        "install " + String.join(", ", missing).replace("dpkg-source", "dpkg-dev") + " to build "
                                + need.name() + " from source"));
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        Toolchain toolchain = services.toolchains().require(need.triplet(), "build " + need.name());
        Trees.write(log, "");
        Path work = workFolder();
        try {
            Path top = unpack(files, work);
            for (int i = 0; i < entry.patches().size(); i++) {
                Path patch = Files.write(work.resolve(i + ".patch"), patch(i));
                run(
                        Command.of(tool("patch"), "-p1", "--forward", "--batch", "--input", patch.toString())
                                .in(top),
                        "apply " + entry.patches().get(i) + " to");
            }
            Path image = work.resolve("image");
            Path prefix = entry.fixedPrefix() ? destination : work.resolve("prefix");
            BuildJob job = new BuildJob(
                    services,
                    need.triplet(),
                    linkage,
                    toolchain,
                    List.copyOf(dependencies.values()),
                    work,
                    fields.below(top, "subfolder", entry.subfolder()),
                    prefix,
                    entry.fixedPrefix() ? image : null,
                    options.expanded(prefix),
                    entry.targets());
            List<Command> steps = system.steps(job);
            for (int i = 0; i < steps.size(); i++) {
                services.log()
                        .progress("building " + need.name() + " with " + entry.system() + ", step " + (i + 1) + " of "
                                + steps.size() + "; the log is " + log);
                run(job.prepare(steps.get(i)), "build");
            }
            Path installed = entry.fixedPrefix()
                    ? image.resolve(Objects.requireNonNull(prefix.getRoot()).relativize(prefix))
                    : prefix;
            finish(top, installed);
            Relocation.move(installed, stage);
        } finally {
            Trees.delete(work);
        }
    }

    private void finish(Path sources, Path installed) throws IOException {
        if (!Files.isDirectory(installed)) {
            throw new PortException(
                            ErrorKind.TOOL_FAILED, "the build of " + need.name() + " installed nothing into its prefix")
                    .hint("see " + log + ", and check the entry's options and targets");
        }
        if (!entry.fixedPrefix()) {
            List<Path> stuck = Relocation.apply(installed);
            if (!stuck.isEmpty()) {
                services.log()
                        .warn(
                                need.name() + ": " + stuck
                                        + " name the folder that they were built for; if they read files from it, the port needs fixedPrefix");
            }
        }
        // Whoever passes the binaries on must pass these on too.
        try (DirectoryStream<Path> notices = Files.newDirectoryStream(
                sources,
                file -> NOTICE.matcher(String.valueOf(file.getFileName())).lookingAt())) {
            for (Path notice : notices) {
                if (Files.isRegularFile(notice)) {
                    Trees.write(
                            installed
                                    .resolve("share/licenses")
                                    .resolve(need.name())
                                    .resolve(sources.relativize(notice)),
                            Files.readAllBytes(notice));
                }
            }
        }
    }

    private Path unpack(List<Path> files, Path work) throws IOException {
        Path sources = work.resolve("src");
        if (entry.aptSource() == null) {
            Archives.unpack(files.get(0), sources);
            return Archives.content(sources);
        }
        List<Download> names = supply.downloads();
        Path folder = Files.createDirectory(work.resolve("package"));
        for (int i = 0; i < files.size(); i++) {
            Files.copy(
                    files.get(i),
                    folder.resolve(fields.matching(
                            "a file of the source package", names.get(i).name(), "\\w[\\w.+~-]*", "a file name")));
        }
        run(
                Command.of(
                                tool("dpkg-source"),
                                "--no-copy",
                                "--extract",
                                names.get(0).name(),
                                sources.toString())
                        .in(folder),
                "unpack the source of");
        return sources;
    }

    private Path workFolder() throws IOException {
        boolean plain = PLAIN_PATH.matcher(services.store().root().toString()).matches();
        return (plain ? services.store().scratch("build") : Files.createTempDirectory("nativeports-build-"))
                .toRealPath();
    }

    private void run(Command command, String verb) throws IOException {
        Files.writeString(log, "$ " + command + "\n", StandardOpenOption.APPEND);
        services.commands().check(command.loggedTo(log).within(STEP_LIMIT), verb + " " + need.name());
    }

    private String tool(String name) {
        return BuildJob.tool(services, name);
    }

    private byte[] patch(int index) {
        Path file = fields.below(
                need.port().folder().path(), "a patch", entry.patches().get(index));
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw PortException.io("read " + file, e);
        }
    }
}
