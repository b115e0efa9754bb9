package dev.nativeports.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that the user gave to {@link Parameter}s. Blank text counts as absent. */
public final class Arguments {
    private final Map<Parameter, List<String>> values = new EnumMap<>(Parameter.class);
    private final List<PortRequest> requests = new ArrayList<>();
    private final List<RegistrySetting> registries = new ArrayList<>();
    private @Nullable RegistrySetting defaultRegistry;

    /** Adds a value as it is typed, with commas between the items of a list. */
    public Arguments parse(Parameter parameter, String text) {
        return add(parameter, parameter.kind() == Parameter.Kind.LIST ? Fields.items(text) : List.of(text));
    }

    /** Adds to a list, or replaces any other value. */
    public Arguments add(Parameter parameter, List<String> items) {
        List<String> given = Options.words(items);
        if (parameter == Parameter.BINARY_CACHE_TRUSTED_KEYS && given.isEmpty()) {
            throw emptyList(parameter.id());
        }
        switch (parameter.kind()) {
            case REQUESTS -> given.forEach(text -> add(Fields.parseRequest(text)));
            case REGISTRIES -> given.forEach(text -> add(parameter, Fields.parseRegistry(text)));
            case LIST ->
                values.computeIfAbsent(parameter, key -> new ArrayList<>()).addAll(given);
            case TEXT -> values.put(parameter, given);
            case SWITCH -> {
                // A switch that is named with no value is on.
                String word = given.isEmpty() ? "true" : given.get(0).toLowerCase(Locale.ROOT);
                if (!word.equals("true") && !word.equals("false")) {
                    throw new PortException(
                                    ErrorKind.INVALID_REQUEST,
                                    Message.of(Hint.parameter(parameter.id()), " is '" + given.get(0) + "'"))
                            .hint("write true or false");
                }
                values.put(parameter, List.of(word));
            }
        }
        return this;
    }

    public Arguments add(PortRequest request) {
        requests.add(request);
        return this;
    }

    /** For {@link Parameter#DEFAULT_REGISTRY} and {@link Parameter#REGISTRIES}. */
    public Arguments add(Parameter parameter, RegistrySetting registry) {
        if (parameter == Parameter.DEFAULT_REGISTRY) {
            defaultRegistry = registry;
        } else {
            registries.add(registry);
        }
        return this;
    }

    /** The failure for a list that turns a check on, and that a missing variable may have left empty. */
    public static PortException emptyList(String name) {
        return new PortException(ErrorKind.INVALID_REQUEST, name + " is set, and is empty")
                .evidence("a variable or a property in it may be missing")
                .hint("give it a value, or remove it");
    }

    public boolean hasRequests() {
        return !requests.isEmpty();
    }

    public List<String> list(Parameter parameter) {
        return values.getOrDefault(parameter, List.of());
    }

    public @Nullable String text(Parameter parameter) {
        return list(parameter).isEmpty() ? null : list(parameter).get(0);
    }

    public String text(Parameter parameter, String otherwise) {
        return Objects.requireNonNullElse(text(parameter), otherwise);
    }

    public boolean isOn(Parameter parameter) {
        return text(parameter, "").equals("true");
    }

    /** The shared parameters, for the project in an absolute folder. */
    public Options.Builder options(Path baseDirectory) {
        return Options.builder(baseDirectory)
                .ports(requests)
                .defaultRegistry(defaultRegistry)
                .registries(registries)
                .overrides(list(Parameter.OVERRIDES))
                .constraints(list(Parameter.CONSTRAINTS))
                .sources(list(Parameter.SOURCES))
                .searchPaths(list(Parameter.SEARCH_PATHS))
                .targets(list(Parameter.TARGETS))
                .overlayPorts(list(Parameter.OVERLAY_PORTS))
                .without(list(Parameter.WITHOUT))
                .acceptLicenses(list(Parameter.ACCEPT_LICENSES))
                .bundle(list(Parameter.BUNDLE))
                .shareBindings(list(Parameter.SHARE_BINDINGS))
                .shareLibraries(list(Parameter.SHARE_LIBRARIES))
                .binaryCacheTrustedKeys(list(Parameter.BINARY_CACHE_TRUSTED_KEYS))
                .symbolCeilings(list(Parameter.SYMBOL_CEILINGS))
                .excludeFiles(list(Parameter.EXCLUDE_FILES))
                .cache(text(Parameter.CACHE))
                .triplet(text(Parameter.TRIPLET))
                .hostTriplet(text(Parameter.HOST_TRIPLET))
                .packagePrefix(text(Parameter.PACKAGE_PREFIX))
                .toolchain(text(Parameter.TOOLCHAIN))
                .binaryCache(text(Parameter.BINARY_CACHE))
                .signingKeyFile(text(Parameter.SIGNING_KEY_FILE))
                .signingPassphraseFile(text(Parameter.SIGNING_PASSPHRASE_FILE))
                .mirror(text(Parameter.MIRROR))
                .condaChannel(text(Parameter.CONDA_CHANNEL))
                .portable(isOn(Parameter.PORTABLE))
                .locked(isOn(Parameter.LOCKED))
                .binaryCachePush(isOn(Parameter.BINARY_CACHE_PUSH))
                .skipLoadCheck(isOn(Parameter.SKIP_LOAD_CHECK));
    }
}
