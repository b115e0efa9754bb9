package dev.nativeports.gradle;

import dev.nativeports.api.Parameter;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.Action;
import org.gradle.api.file.RegularFile;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;

/** The {@code nativeports} block. A property has the name of its parameter, and a list also has a method that adds to it. */
public abstract class NativePortsExtension {
    private final List<PortSpec> longForms = new ArrayList<>();
    private final List<RegistrySpec> registries = new ArrayList<>();
    private final List<RegistrySpec> defaultRegistry = new ArrayList<>();
    private final Provider<RegularFile> results;
    private final ObjectFactory objects;

    @Inject
    public NativePortsExtension(ObjectFactory objects, Provider<RegularFile> results) {
        this.objects = objects;
        this.results = results;
    }

    /** Adds a request in the long form. */
    public void port(Action<? super PortSpec> fields) {
        longForms.add(configured(PortSpec.class, fields));
    }

    /** Adds a request such as {@code zstd>=1.5} or {@code conda:libdeflate}, with further fields. */
    public void port(String request, Action<? super PortSpec> fields) {
        port(port -> {
            (request.contains(":") ? port.getFrom() : port.getName()).set(request);
            fields.execute(port);
        });
    }

    /** Adds a registry, with the packages that it serves. */
    public void registry(Action<? super RegistrySpec> fields) {
        registries.add(configured(RegistrySpec.class, fields));
    }

    /** Sets the registry for ports that no other claims. */
    public void defaultRegistry(Action<? super RegistrySpec> fields) {
        defaultRegistry.clear();
        defaultRegistry.add(configured(RegistrySpec.class, fields));
    }

    /** What the build found, such as {@code zstd.prefix} or {@code cmakeInclude}. A task that has it as an input runs after that. */
    public Provider<String> found(String name) {
        return results.map(file -> Results.value(file.getAsFile(), Script.PREFIX + name));
    }

    public abstract Property<String> getCache();

    public abstract Property<String> getTriplet();

    public abstract Property<String> getHostTriplet();

    public abstract Property<String> getPackagePrefix();

    public abstract Property<String> getToolchain();

    public abstract Property<String> getBinaryCache();

    public abstract Property<String> getSigningKeyFile();

    public abstract Property<String> getSigningPassphraseFile();

    public abstract Property<String> getMirror();

    public abstract Property<String> getCondaChannel();

    public abstract Property<String> getExportTo();

    public abstract Property<String> getMaintainer();

    public abstract Property<String> getRevision();

    public abstract Property<String> getMainClass();

    public abstract Property<String> getOutputTimestamp();

    public abstract Property<String> getInstallPrefix();

    public abstract Property<String> getCoordinates();

    public abstract Property<String> getRepository();

    public abstract Property<Boolean> getPortable();

    public abstract Property<Boolean> getLocked();

    public abstract Property<Boolean> getBinaryCachePush();

    public abstract Property<Boolean> getSkipLoadCheck();

    public abstract Property<Boolean> getClassifiers();

    public abstract Property<Boolean> getPinLibraries();

    public abstract Property<Boolean> getCompileSources();

    public abstract Property<Boolean> getSkip();

    public abstract ListProperty<String> getPorts();

    public void ports(String... items) {
        getPorts().addAll(items);
    }

    public abstract ListProperty<String> getOverrides();

    public void overrides(String... items) {
        getOverrides().addAll(items);
    }

    public abstract ListProperty<String> getConstraints();

    public void constraints(String... items) {
        getConstraints().addAll(items);
    }

    public abstract ListProperty<String> getSources();

    public void sources(String... items) {
        getSources().addAll(items);
    }

    public abstract ListProperty<String> getSearchPaths();

    public void searchPaths(String... items) {
        getSearchPaths().addAll(items);
    }

    public abstract ListProperty<String> getTargets();

    public void targets(String... items) {
        getTargets().addAll(items);
    }

    public abstract ListProperty<String> getOverlayPorts();

    public void overlayPorts(String... items) {
        getOverlayPorts().addAll(items);
    }

    public abstract ListProperty<String> getWithout();

    public void without(String... items) {
        getWithout().addAll(items);
    }

    public abstract ListProperty<String> getAcceptLicenses();

    public void acceptLicenses(String... items) {
        getAcceptLicenses().addAll(items);
    }

    public abstract ListProperty<String> getBundle();

    public void bundle(String... items) {
        getBundle().addAll(items);
    }

    public abstract ListProperty<String> getShareBindings();

    public void shareBindings(String... items) {
        getShareBindings().addAll(items);
    }

    public abstract ListProperty<String> getShareLibraries();

    public void shareLibraries(String... items) {
        getShareLibraries().addAll(items);
    }

    public abstract ListProperty<String> getBinaryCacheTrustedKeys();

    public void binaryCacheTrustedKeys(String... items) {
        getBinaryCacheTrustedKeys().addAll(items);
    }

    public abstract ListProperty<String> getSymbolCeilings();

    public void symbolCeilings(String... items) {
        getSymbolCeilings().addAll(items);
    }

    public abstract ListProperty<String> getExcludeFiles();

    public void excludeFiles(String... items) {
        getExcludeFiles().addAll(items);
    }

    public abstract ListProperty<String> getPlatforms();

    public void platforms(String... items) {
        getPlatforms().addAll(items);
    }

    public abstract ListProperty<String> getSupersedes();

    public void supersedes(String... items) {
        getSupersedes().addAll(items);
    }

    List<PortSpec> longForms() {
        return longForms;
    }

    List<RegistrySpec> registries(Parameter which) {
        return which == Parameter.DEFAULT_REGISTRY ? defaultRegistry : registries;
    }

    private <T> T configured(Class<T> type, Action<? super T> fields) {
        T spec = objects.newInstance(type);
        fields.execute(spec);
        return spec;
    }
}
