package dev.nativeports.bind.compile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.MangledNames;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The C++ standard library that a port's libraries were compiled for.
 *
 * @param soname the name by which they ask for it; absent if it is linked into them, or they are archives
 * @param newStrings for libstdc++, which of its two ABIs they have; absent if nothing shows it
 * @param evidence the file that shows all this, and how
 */
record CppRuntime(
        Kind kind, @Nullable String soname, @Nullable Boolean newStrings, String port, String evidence) {

    /** A family of runtimes, whose types have one layout. */
    enum Kind {
        /** A private copy has other characters in the place of {@code c++}. */
        LIBSTDCXX("libstdc++", "libstd.{3}([.]so[.]6|-6[.]dll|[.]6[.]dylib)"),
        LIBCXX("libc++", "libc[+][+][.](so[.]1|(1[.](0[.])?)?dylib|dll)"),
        MICROSOFT("Microsoft's C++ ABI", "(?i)msvcp\\d+d?[.]dll");

        private final String title;
        private final Pattern file;

        Kind(String title, String file) {
            this.title = title;
            this.file = Pattern.compile("(.*/)?" + file);
        }

        String title() {
            return title;
        }

        boolean isNamed(String soname) {
            return file.matcher(soname).matches();
        }
    }

    /** That of a port and those below it, which must agree. It is empty if none shows any, as when all is in headers. */
    static Optional<CppRuntime> of(InstalledPort port) {
        List<CppRuntime> found = new ArrayList<>();
        for (InstalledPort each : port.linkOrder()) {
            for (LibraryFile file : each.library().realLibraries()) {
                if (Binaries.isBinary(file.code())) {
                    read(each, file, each.name().equals(port.name())).ifPresent(found::add);
                }
            }
        }
        for (CppRuntime one : found) {
            found.forEach(other -> one.requireSame(other, port.name()));
        }
        return found.stream().reduce(CppRuntime::completedBy);
    }

    String title() {
        return kind.title()
                + (newStrings == null ? "" : newStrings ? " with its new string ABI" : " with its old string ABI");
    }

    /** What a dependency with only a C API uses inside is its own affair. */
    private static Optional<CppRuntime> read(InstalledPort port, LibraryFile library, boolean bound) {
        Path file = library.code();
        String architecture = port.need().triplet().architecture();
        List<String> exports = Binaries.exportedSymbols(file).stream().sorted().toList();
        List<String> api = exports.stream()
                .filter(symbol -> symbol.startsWith("?") || MangledNames.isLibrarysOwn(symbol))
                .toList();
        if (api.isEmpty() && !bound) {
            return Optional.empty();
        }
        List<String> needed = Binaries.read(file, architecture).needed();
        // The API decides before what is only used inside. All of an archive becomes part of the JNI library.
        List<String> own = library.runtime() == null
                ? Stream.concat(api.stream(), exports.stream()).toList()
                : api;
        List<String> symbols = new ArrayList<>(own);
        if (library.runtime() != null) {
            Binaries.imports(file, architecture).forEach(each -> symbols.add(each.symbol()));
        }
        Optional<String> string =
                first(symbols, symbol -> MangledNames.namesNewString(symbol) || MangledNames.namesOldString(symbol));
        Optional<String> telling = first(own, symbol -> kindOf(symbol).isPresent());
        Optional<Kind> kind = telling.flatMap(CppRuntime::kindOf)
                .or(() -> Stream.of(Kind.LIBSTDCXX, Kind.LIBCXX)
                        .filter(each -> needed.stream().anyMatch(each::isNamed))
                        .findFirst());
        return kind.map(known -> {
            String soname = first(needed, known::isNamed).orElse(null);
            Optional<String> abi = string.filter(symbol -> known == Kind.LIBSTDCXX);
            String shown = Stream.concat(
                            Stream.ofNullable(soname).map(name -> "needs " + name),
                            abi.or(() -> telling).map(symbol -> "has the symbol " + symbol).stream())
                    .reduce((one, other) -> one + " and " + other)
                    .orElseThrow();
            return new CppRuntime(
                    known, soname, abi.map(MangledNames::namesNewString).orElse(null), port.name(), file + " " + shown);
        });
    }

    private static Optional<Kind> kindOf(String symbol) {
        if (symbol.startsWith("?")) {
            return Optional.of(Kind.MICROSOFT);
        }
        return MangledNames.namesLibcxx(symbol)
                ? Optional.of(Kind.LIBCXX)
                : Optional.of(Kind.LIBSTDCXX).filter(kind -> MangledNames.namesLibstdcxx(symbol));
    }

    private static Optional<String> first(List<String> names, Predicate<String> wanted) {
        return names.stream().filter(wanted).findFirst();
    }

    private void requireSame(CppRuntime other, String bound) {
        if (kind != other.kind
                || (newStrings != null && other.newStrings != null && !newStrings.equals(other.newStrings))) {
            throw new PortException(ErrorKind.BINDINGS_FAILED, "the libraries of " + bound + " mix two C++ runtimes")
                    .evidence(port + " uses " + title() + ": " + evidence)
                    .evidence(other.port + " uses " + other.title() + ": " + other.evidence)
                    .hint(
                            "take both from one source, or build both with one compiler: ",
                            Hint.option("sources", "build"));
        }
    }

    private CppRuntime completedBy(CppRuntime other) {
        return new CppRuntime(
                kind,
                soname == null ? other.soname : soname,
                newStrings == null ? other.newStrings : newStrings,
                port,
                evidence);
    }
}
