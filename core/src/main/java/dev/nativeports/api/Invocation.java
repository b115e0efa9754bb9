package dev.nativeports.api;

import static dev.nativeports.api.Parameter.*;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Goal} with its {@link Arguments}, for any goal but {@code bind}, whose result each front end uses in its own way.
 *
 * @param application the project, if there is one
 * @param module the project's name, if the goal runs in several projects of one build
 * @param checksLock whether {@code locked} was asked for in this run, so that {@code lock} must change nothing
 */
public record Invocation(
        Goal goal,
        Arguments arguments,
        @Nullable Application application,
        @Nullable String module,
        boolean checksLock) {

    /** Whether the goal has anything to do here. With one project it always runs, and says what is missing. */
    public boolean concerns(Engine engine) {
        String port = arguments.text(PORT);
        if (module == null || !(goal.needsRequests() || goal.ships())) {
            return true;
        }
        if (goal.ships() && application != null && application.jar() != null) {
            return true;
        }
        return engine.namesPorts() && (goal != Goal.USAGE || port == null || engine.uses(port));
    }

    /** Returns the result as JSON, for those goals that have one and write no report. */
    public Optional<String> run(Engine engine, Log log) {
        String json = null;
        switch (goal) {
            case NEW -> engine.newPort(newPort(engine));
            case PIN -> engine.pin(arguments.text(PORT, ""));
            case LINT -> engine.lint(arguments.text(PORT, ""));
            case TEST_PORT -> engine.testPort(arguments.text(PORT, ""));
            case ADD_VERSION -> engine.addVersion(addVersion(engine));
            case PUBLISH -> engine.publish(publish(engine));
            case LOCK -> engine.lock(lock(engine));
            case MIRROR -> engine.mirror();
            case RESOLVE -> engine.resolve();
            case PLAN -> engine.plan();
            case INSTALL -> engine.install();
            case BIND -> throw new IllegalStateException("bind needs a class folder");
            case TREE -> json = engine.tree();
            case USAGE -> engine.usage(arguments.text(PORT));
            case DOCTOR -> engine.doctor();
            case SEARCH -> json = engine.search(arguments.text(QUERY, arguments.text(PORT, "")));
            case OUTDATED -> json = engine.outdated();
            case EXPORT -> engine.export(path(engine, EXPORT_TO), module);
            case DEB -> engine.deb(packages(), application);
            case RPM -> engine.rpm(packages(), application);
            case SBOM -> engine.sbom(application);
            case INSPECT -> {
                Inspection found = engine.inspect(arguments.text(JAR));
                found.lines().forEach(log::info);
                json = found.json();
            }
            case CACHE ->
                json = engine.cache(new CacheOptions(
                        arguments.isOn(VERIFY),
                        arguments.isOn(PRUNE),
                        arguments.text(MAX_AGE),
                        arguments.text(MAX_SIZE)));
        }
        return Optional.ofNullable(json);
    }

    private NewPortOptions newPort(Engine engine) {
        return new NewPortOptions(
                arguments.text(PORT),
                arguments.text(FROM),
                arguments.text(PKG_CONFIG),
                arguments.list(HEADERS),
                arguments.list(LIBRARIES),
                arguments.list(DEFINITIONS),
                path(engine, PREFIX),
                arguments.text(ARCHIVE),
                arguments.list(BUILD_OPTIONS),
                path(engine, MANIFEST),
                arguments.text(LICENSE),
                arguments.text(LIBRARY_VERSION),
                arguments.text(GIT),
                arguments.text(COMMIT),
                arguments.text(FORK),
                arguments.list(PATCHES).stream().map(engine::path).toList(),
                arguments.isOn(CPP));
    }

    private AddVersionOptions addVersion(Engine engine) {
        return new AddVersionOptions(
                engine.path(arguments.text(REGISTRY, ".")),
                arguments.text(PORT),
                arguments.isOn(CHECK),
                arguments.isOn(FORMAT),
                arguments.isOn(OVERWRITE),
                arguments.isOn(SKIP_VERSION_FORMAT_CHECK),
                arguments.text(WITHDRAW),
                arguments.text(REASON));
    }

    private PublishOptions publish(Engine engine) {
        String coordinates = arguments.text(COORDINATES);
        if (coordinates == null && application != null && !application.groupId().isEmpty()) {
            coordinates = application.groupId() + ":" + application.artifactId() + ":" + application.version();
        }
        String repository = arguments.text(REPOSITORY);
        return new PublishOptions(
                engine.path(arguments.text(REGISTRY, ".")),
                coordinates,
                repository,
                repository,
                arguments.isOn(DRY_RUN),
                arguments.isOn(OVERWRITE),
                Release.version());
    }

    private LockOptions lock(Engine engine) {
        String port = arguments.text(PORT);
        return new LockOptions(
                port,
                module != null && port != null && !engine.locks(port),
                arguments.list(PLATFORMS),
                arguments.text(PIN_LIBRARIES) == null ? null : Boolean.valueOf(arguments.isOn(PIN_LIBRARIES)),
                checksLock);
    }

    private PackageOptions packages() {
        return new PackageOptions(
                arguments.text(MAINTAINER),
                arguments.text(REVISION),
                arguments.text(OUTPUT_TIMESTAMP),
                arguments.text(INSTALL_PREFIX),
                arguments.list(SUPERSEDES));
    }

    private @Nullable Path path(Engine engine, Parameter parameter) {
        String text = arguments.text(parameter);
        return text == null ? null : engine.path(text);
    }
}
