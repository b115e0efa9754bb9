package dev.nativeports.report;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortId;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.secret.Urls;
import dev.nativeports.select.Decision;
import dev.nativeports.select.DisabledReason;
import dev.nativeports.select.Plan;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code report.json}. Its fields are released interface.
 *
 * @param ports every resolved port, dependencies first
 * @param error why the goal failed; absent on success
 */
public record Report(
        int formatVersion, List<Entry> ports, @Nullable Failure error) {
    public static final String FILE_NAME = "report.json";
    private static final int FORMAT_VERSION = 1;

    /**
     * One port.
     *
     * @param name the port's name
     * @param triplet the platform that it was resolved for
     * @param version the port's selected version
     * @param portVersion its port-version
     * @param features the selected features, {@code core} first
     * @param dependencies the ports that it directly depends on
     * @param license the manifest's SPDX expression
     * @param origin a source's name or {@code disabled}; absent until that is settled
     * @param reason why an optional port is disabled
     * @param foundVersion the version of the library really used
     * @param prefix the folder of the install
     * @param linkage {@code dynamic} or {@code static}
     * @param includeDirs the include folders
     * @param libraries the files to link, in order
     * @param definitions compile definitions, as {@code NAME} or {@code NAME=value}
     * @param facts the values that the port's probe read, by name
     * @param capabilities the outcome of the port's capability checks, by name
     * @param rejected the copies that were passed over
     * @param bindings what was bound; absent unless the goal made bindings
     */
    public record Entry(
            String name,
            String triplet,
            String version,
            int portVersion,
            List<String> features,
            List<String> dependencies,
            @Nullable String license,
            @Nullable String origin,
            @Nullable String reason,
            @Nullable String foundVersion,
            @Nullable String prefix,
            @Nullable String linkage,
            List<String> includeDirs,
            List<String> libraries,
            @Nullable List<String> definitions,
            @Nullable Map<String, String> facts,
            @Nullable Map<String, Boolean> capabilities,
            List<Rejection> rejected,
            @Nullable Bound bindings) {}

    /**
     * A copy of the library that was not taken.
     *
     * @param path a folder or file, or a fallback such as {@code conda:libuv=1.52.1}
     * @param reason why it was not taken
     */
    public record Rejection(String path, String reason) {}

    /**
     * A port's bindings.
     *
     * @param className the generated Java class
     * @param functions how many functions are bound; of C++, the public ones that are no templates
     * @param destructors by a class that has {@code owned()}, the function that frees it
     * @param skipped the declarations that have no binding
     * @param symbolFloors the newest versioned symbols that the shipped binaries need
     */
    public record Bound(
            String className,
            int functions,
            Map<String, String> destructors,
            List<Bindings.Skipped> skipped,
            List<String> symbolFloors) {}

    /**
     * Why the goal failed.
     *
     * @param kind a lasting name for the kind of failure, such as {@code not-found}
     * @param message what happened, the evidence and the fix
     */
    public record Failure(String kind, String message) {}

    public static Report of(Plan plan, Map<PortId, Bound> bindings, @Nullable Failure failure) {
        return new Report(
                FORMAT_VERSION,
                plan.decisions().stream()
                        .map(decision ->
                                entry(decision, bindings.get(decision.port().id())))
                        .toList(),
                failure);
    }

    /** Records a failure. Where even that cannot be written, the failure itself still matters more. */
    public static void writeFailure(Path outputDir, Plan plan, RuntimeException failure, Syntax syntax) {
        Failure error = failure instanceof PortException known
                ? new Failure(known.kind().id(), known.message().text(syntax))
                : new Failure(ErrorKind.INTERNAL.id(), Urls.withoutSecrets(failure.toString()));
        try {
            of(plan, Map.of(), error).write(outputDir);
        } catch (PortException e) {
            failure.addSuppressed(e);
        }
    }

    public void write(Path outputDir) {
        Trees.save(outputDir.resolve(FILE_NAME), Json.text(this));
    }

    private static Entry entry(Decision decision, @Nullable Bound bindings) {
        Port port = decision.port().port();
        Optional<Library> library = decision.installed().map(InstalledPort::library);
        return new Entry(
                port.name(),
                port.triplet().name(),
                port.version().text(),
                port.version().portVersion(),
                port.features(),
                port.dependencies().stream().map(PortId::toString).toList(),
                port.about().license(),
                decision.disabled().isPresent()
                        ? "disabled"
                        : decision.source().map(SourceKind::id).orElse(null),
                decision.disabled().map(DisabledReason::text).orElse(null),
                decision.version().orElse(null),
                library.map(found -> found.prefix().toString()).orElse(null),
                library.map(found -> found.linkage().id()).orElse(null),
                library.stream()
                        .flatMap(found -> found.includeDirs().stream())
                        .map(Path::toString)
                        .toList(),
                library.stream()
                        .flatMap(found -> found.libraries().stream())
                        .map(file -> file.link().toString())
                        .toList(),
                library.map(Library::definitions).orElse(null),
                library.<Map<String, String>>map(found -> new TreeMap<>(found.facts()))
                        .orElse(null),
                library.<Map<String, Boolean>>map(found -> new TreeMap<>(found.capabilities()))
                        .orElse(null),
                decision.passedOver().stream()
                        .map(copy -> new Rejection(
                                copy.place().label(), copy.reason().text()))
                        .toList(),
                bindings);
    }
}
