package dev.nativeports.source.apt;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.PackageClients;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's apt, with its sources, proxies and keys, but with state of its own: it needs no root and changes nothing. */
final class AptClient implements AutoCloseable {
    /** apt only warns of what it takes for a passing fault, such as a refused connection, and then exits with 0. */
    private static final Pattern FAULT = Pattern.compile(
            "(E:|W: (Failed|Some index files failed|An error occurred|Unable to read \\S+[.](list|sources)\\s)).*");

    private static final Pattern NOT_FOUND = Pattern.compile("E: .*\\s404\\s.*");

    private final Machine machine;
    private final Commands commands;
    private final Log log;
    private final Path home;
    private final List<String> options = new ArrayList<>();
    private final boolean sources;
    private boolean updated;
    private List<String> updateFaults = List.of();

    /**
     * @param home an empty folder for its state, which {@link #close} deletes
     * @param sources whether it serves source packages instead of binary ones
     */
    AptClient(Machine machine, Commands commands, Path home, String architecture, boolean sources, Log log)
            throws IOException {
        this.machine = machine;
        this.commands = commands;
        this.log = log;
        this.sources = sources;
        this.home = home;
        // The system's hooks tidy the system's own folders.
        Path settings = Files.writeString(home.resolve("apt.conf"), """
                #clear APT::Update::Pre-Invoke;
                #clear APT::Update::Post-Invoke;
                #clear APT::Update::Post-Invoke-Success;
                #clear APT::Architectures;
                #clear Acquire::IndexTargets::deb::DEP-11;
                #clear Acquire::IndexTargets::deb::CNF;
                """);
        options.addAll(List.of("-c", settings.toString()));
        set("Debug::NoLocking", "1");
        set("APT::Architecture", architecture);
        set("APT::Architectures::", architecture);
        set("Acquire::Languages", "none");
        Files.createDirectories(home.resolve("cache/archives/partial"));
        set("Dir::Cache", home.resolve("cache").normalize());
        // Even a simulation logs its plan.
        set("Dir::Log", home);
        set("Dir::Log::Planner", "");
        set("Dir::State::extended_states", home.resolve("extended_states"));
        set("Dir::Cache::pkgcache", "pkgcache.bin");
        set("Dir::Cache::srcpkgcache", "");
        // With nothing installed, the answers do not depend on this machine.
        set("Dir::State::status", Files.createFile(home.resolve("status")));
    }

    boolean isUpdated() {
        return updated;
    }

    /** Fetches package lists of its own. Until then it reads the system's. */
    void update() throws IOException {
        log.progress("reading the distribution's package lists");
        Path lists = home.resolve("lists");
        Files.createDirectories(lists.resolve("partial"));
        set("Dir::State::Lists", lists);
        if (sources) {
            useSourcePackages();
        }
        // One unreachable repository must not hide the others, and what is then missing is reported with these lines.
        Commands.Result result = commands.run(command("apt-get", List.of("update", "-o", "Acquire::Retries=1")));
        List<String> faults = result.err()
                .lines()
                .filter(FAULT.asMatchPredicate())
                .map(Urls::redacted)
                .distinct()
                .toList();
        updateFaults =
                faults.isEmpty() && !result.ok() ? List.of("apt-get update exited with " + result.exitCode()) : faults;
        updated = true;
    }

    /** What kept {@link #update} from reading every repository. */
    List<String> updateFaults() {
        return updateFaults.stream().limit(5).toList();
    }

    boolean lacksOnlySourceLists() {
        return updateFaults.stream()
                .allMatch(line -> line.matches(
                        ".*(Some index files failed|/Sources\\S*\\s.*(\\b404\\b|not found|No such file)).*"));
    }

    /** The output of a tool. {@code purpose} completes "could not …". */
    String run(String tool, List<String> arguments, String purpose) {
        Command command = command(tool, arguments).in(home);
        return outputOf(command, commands.run(command), purpose);
    }

    /** Runs apt-get to download files into a folder. {@code whenAbsent} runs before it fails, if a server lacks a file. */
    void download(List<String> arguments, Path folder, String purpose, WhenAbsent whenAbsent) throws IOException {
        Command command = command("apt-get", arguments).in(folder);
        Commands.Result result = commands.run(command);
        if (!result.ok() && result.err().lines().anyMatch(NOT_FOUND.asMatchPredicate())) {
            whenAbsent.run();
        }
        outputOf(command, result, purpose);
    }

    /** What to do about a file that the lists name and the repository does not have. */
    interface WhenAbsent {
        void run() throws IOException;
    }

    private String outputOf(Command command, Commands.Result result, String purpose) {
        try {
            return PackageClients.outputOf(command, result, purpose);
        } catch (PortException e) {
            throw e.evidence(updateFaults());
        }
    }

    @Override
    public void close() throws IOException {
        Trees.delete(home);
    }

    /** Few systems list source repositories, so each binary repository is asked for its sources. */
    private void useSourcePackages() throws IOException {
        String answer = run(
                "apt-config",
                List.of("shell", "LIST", "Dir::Etc::SourceList/f", "PARTS", "Dir::Etc::SourceParts/d"),
                "read apt's settings");
        Path parts = Files.createDirectories(home.resolve("sources"));

        int count = 0;
        for (Matcher place = Pattern.compile("(?m)^(LIST|PARTS)='(.*)'$").matcher(answer); place.find(); ) {
            Path path = Path.of(place.group(2));
            for (Path file : place.group(1).equals("LIST") ? List.of(path) : machine.list(path)) {
                String name = file.toString();
                if ((name.endsWith(".list") || name.endsWith(".sources"))
                        && machine.isFile(file)
                        && Files.isReadable(file)) {
                    String text = Files.readString(file, StandardCharsets.ISO_8859_1)
                            .replaceAll("(?m)^[ \\t]*deb(?=[ \\t])", "deb-src")
                            .replaceAll("(?mi)^Types:.*$", "Types: deb-src");
                    Path copy = parts.resolve(count++ + name.substring(name.lastIndexOf('.')));
                    Files.writeString(copy, text, StandardCharsets.ISO_8859_1);
                }
            }
        }
        set("Dir::Etc::SourceList", Files.createFile(home.resolve("sources.list")));
        set("Dir::Etc::SourceParts", parts);
    }

    private Command command(String tool, List<String> arguments) {
        return Command.of(machine.program(tool))
                .and(options)
                .and(arguments)
                .env("LC_ALL", "C")
                .env("LANGUAGE", "")
                .within(PackageClients.DOWNLOAD_LIMIT);
    }

    private void set(String option, Object value) {
        options.addAll(List.of("-o", option + "=" + value));
    }
}
