package dev.nativeports.gradle;

import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** A registry, with the fields of one in {@code vcpkg-configuration.json}. */
public abstract class RegistrySpec {
    public abstract Property<String> getKind();

    public abstract Property<String> getPath();

    public abstract Property<String> getRepository();

    public abstract Property<String> getReference();

    public abstract Property<String> getBaseline();

    public abstract Property<String> getCoordinates();

    public abstract ListProperty<String> getPackages();

    public void packages(String... items) {
        getPackages().addAll(items);
    }

    public abstract ListProperty<String> getTrustedKeys();

    public void trustedKeys(String... items) {
        getTrustedKeys().addAll(items);
    }
}
