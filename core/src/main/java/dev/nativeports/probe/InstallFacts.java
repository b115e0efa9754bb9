package dev.nativeports.probe;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.scan.HeaderMacros;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.port.portfile.ProbeCheck;
import dev.nativeports.port.portfile.ProbeSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads an install's version, facts and capabilities from its files. */
final class InstallFacts {
    private static final String LIBRARY_FOLDER = "{lib}/";

    private final ProbeQuery query;
    private final InstallSite site;
    private final @Nullable LibraryFile library;

    InstallFacts(ProbeQuery query, InstallSite site, @Nullable LibraryFile library) {
        this.query = query;
        this.site = site;
        this.library = library;
    }

    @Nullable
    LibraryFile library() {
        return library;
    }

    /**
     * A value and the file that states it.
     *
     * @param partial whether it is only the start of a version, which can contradict another but not stand alone
     */
    private record Statement(String value, Path file, boolean partial) {}

    /** The kinds of evidence. Of each, the first reading that finds anything counts. */
    private enum Origin {
        HEADER,
        LIBRARY,
        FILE_NAME,
        OTHER_FILE,
        PKG_CONFIG
    }

    Optional<String> version() throws UnusableInstallException {
        List<ProbeSpec.Reading> readings = query.spec().version();
        Optional<String> read = agreed("version", readings, true);
        return read.isPresent() || readings.stream().anyMatch(reading -> reading.pkgConfig() != null)
                ? read
                : Optional.ofNullable(site.pc()).flatMap(PcFile::version).filter(InstallFacts::isVersion);
    }

    Map<String, String> facts() throws UnusableInstallException {
        Map<String, String> facts = new TreeMap<>();
        for (Map.Entry<String, List<ProbeSpec.Reading>> fact :
                query.spec().facts().entrySet()) {
            agreed(fact.getKey(), fact.getValue(), false).ifPresent(value -> facts.put(fact.getKey(), value));
        }
        return Collections.unmodifiableMap(facts);
    }

    Map<String, Boolean> capabilities() {
        Map<String, Boolean> found = new TreeMap<>();
        query.spec()
                .capabilities()
                .forEach((name, check) -> found.put(name, read(check).isPresent()));
        return Collections.unmodifiableMap(found);
    }

    private Optional<String> agreed(String subject, List<ProbeSpec.Reading> readings, boolean numeric)
            throws UnusableInstallException {
        Map<Origin, Statement> stated = new LinkedHashMap<>();
        for (ProbeSpec.Reading reading : readings) {
            if (!stated.containsKey(origin(reading))) {
                read(reading)
                        .filter(found -> !numeric || isVersion(found.value()))
                        .ifPresent(found -> stated.put(origin(reading), found));
            }
        }
        // A pkg-config file may be left from an earlier install, so it contradicts nothing.
        Optional<Statement> hint = Optional.ofNullable(stated.remove(Origin.PKG_CONFIG));
        for (Statement one : stated.values()) {
            for (Statement other : stated.values()) {
                if (!one.value().equals(other.value()) && !LibraryVersions.agree(one.value(), other.value())) {
                    throw new UnusableInstallException(new InstallDefect.Incoherent(
                            subject, one.file(), one.value(), other.file(), other.value()));
                }
            }
        }
        return stated.values().stream()
                .filter(found -> !found.partial())
                .findFirst()
                .or(() -> hint)
                .map(Statement::value);
    }

    private static boolean isVersion(String value) {
        return !LibraryVersions.parts(value).isEmpty();
    }

    private static Origin origin(ProbeSpec.Reading reading) {
        if (!reading.macros().isEmpty()) {
            return Origin.HEADER;
        }
        if (reading.fileName() != null || reading.soname() != null) {
            return Origin.FILE_NAME;
        }
        return reading.pkgConfig() != null
                ? Origin.PKG_CONFIG
                : reading.file() != null ? Origin.OTHER_FILE : Origin.LIBRARY;
    }

    private Optional<Statement> read(ProbeSpec.Reading reading) {
        Optional<Statement> found = switch (origin(reading)) {
            case HEADER -> fromMacros(reading);
            case LIBRARY -> fromLibrary(reading);
            case FILE_NAME -> fromName(reading);
            case OTHER_FILE -> fromFile(reading);
            case PKG_CONFIG ->
                Optional.ofNullable(site.pc())
                        .flatMap(pc -> pc.version()
                                .flatMap(pattern(reading.pkgConfig())::whole)
                                .map(value -> new Statement(value, pc.path(), false)));
        };
        String fixed = reading.value();
        return fixed == null ? found : found.map(statement -> new Statement(fixed, statement.file(), false));
    }

    private Optional<Statement> fromMacros(ProbeSpec.Reading reading) {
        Path includeDir = site.includeDir();
        if (includeDir == null) {
            return Optional.empty();
        }
        for (String name : reading.headers().isEmpty() ? List.of(query.spec().header()) : reading.headers()) {
            Path header = includeDir.resolve(name);
            HeaderMacros macros = query.scans().macros(header);
            List<String> values = reading.macros().stream()
                    .flatMap(macro -> macros.value(macro).stream())
                    .toList();
            if (values.size() == reading.macros().size()) {
                return decode(String.join(".", values), reading).map(value -> new Statement(value, header, false));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> decode(String value, ProbeSpec.Reading reading) {
        if (reading.divisors().isEmpty()) {
            return Optional.of(value);
        }
        long rest = value.matches("[0-9]{1,18}") ? Long.parseLong(value) : -1;
        if (rest < 0 || (reading.below() != null && rest >= reading.below())) {
            return Optional.empty();
        }
        List<String> parts = new ArrayList<>();
        for (int divisor : reading.divisors()) {
            parts.add(Long.toString(rest / Math.max(1, divisor)));
            rest %= Math.max(1, divisor);
        }
        return Optional.of(String.join(".", parts));
    }

    private Optional<Statement> fromLibrary(ProbeSpec.Reading reading) {
        String symbol = reading.symbol();
        return code().flatMap(file -> symbol == null
                ? search(file, reading)
                : Optional.of(new Statement(symbol, file, false))
                        .filter(found -> query.scans().exports(file, symbol)));
    }

    private Optional<Statement> fromName(ProbeSpec.Reading reading) {
        String soname = library == null ? null : library.soname();
        return code().flatMap(file -> {
            if (reading.soname() != null) {
                return Optional.ofNullable(soname)
                        .flatMap(pattern(reading.soname())::whole)
                        .map(value -> new Statement(value, file, !value.contains(".")));
            }
            // A file named by its soname states its ABI, which keeps to the version only in its first number.
            String name = WatchedFiles.name(file);
            boolean abi = name.equals(soname) || name.matches(".*[.]so[.][0-9]+");
            return pattern(reading.fileName())
                    .whole(name)
                    .map(value -> new Statement(abi ? value.split("[.]", 2)[0] : value, file, abi));
        });
    }

    private Optional<Statement> fromFile(ProbeSpec.Reading reading) {
        String name = String.valueOf(reading.file());
        Optional<Path> file = name.startsWith(LIBRARY_FOLDER)
                ? Optional.ofNullable(library)
                        .map(found -> found.link().resolveSibling(name.substring(LIBRARY_FOLDER.length())))
                : Optional.of(site.prefix().resolve(name));
        return file.filter(query.disk()::isFile).map(WatchedFiles::real).flatMap(found -> search(found, reading));
    }

    private Optional<Statement> search(Path file, ProbeSpec.Reading reading) {
        TextPattern pattern = pattern(reading.text());
        List<String> texts = Binaries.isBinary(file)
                ? query.scans().strings(file, pattern.marker())
                : List.of(query.disk().text(file));
        return texts.stream()
                .flatMap(text -> pattern.inside(text).stream())
                .findFirst()
                .map(value -> new Statement(value, file, false));
    }

    /** The file that holds the main library's code. */
    private Optional<Path> code() {
        return Optional.ofNullable(library)
                .map(found -> WatchedFiles.real(Objects.requireNonNullElse(found.runtime(), found.link())));
    }

    private TextPattern pattern(@Nullable String source) {
        if (source == null) {
            throw ProbeCheck.nothingToRead(query.need().name());
        }
        return new TextPattern(source);
    }
}
