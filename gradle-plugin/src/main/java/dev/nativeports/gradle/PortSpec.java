package dev.nativeports.gradle;

import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The long form of a request. */
public abstract class PortSpec {
    public abstract Property<String> getName();

    public abstract Property<String> getFrom();

    public abstract Property<String> getMinimum();

    public abstract Property<String> getBelow();

    public abstract Property<String> getVersion();

    public abstract Property<String> getLinkage();

    public abstract Property<String> getRoot();

    public abstract Property<String> getPortfile();

    public abstract Property<Boolean> getOptional();

    public abstract Property<Boolean> getCpp();

    public abstract ListProperty<String> getFeatures();

    public void features(String... items) {
        getFeatures().addAll(items);
    }

    public abstract ListProperty<String> getSources();

    public void sources(String... items) {
        getSources().addAll(items);
    }

    public abstract ListProperty<String> getHeaders();

    public void headers(String... items) {
        getHeaders().addAll(items);
    }

    public abstract ListProperty<String> getDefinitions();

    public void definitions(String... items) {
        getDefinitions().addAll(items);
    }

    public abstract ListProperty<String> getMacros();

    public void macros(String... items) {
        getMacros().addAll(items);
    }

    public abstract ListProperty<String> getSkip();

    public void skip(String... items) {
        getSkip().addAll(items);
    }

    public abstract ListProperty<String> getTemplates();

    public void templates(String... items) {
        getTemplates().addAll(items);
    }

    public abstract ListProperty<String> getLibraries();

    public void libraries(String... items) {
        getLibraries().addAll(items);
    }

    public abstract ListProperty<String> getDependencies();

    public void dependencies(String... items) {
        getDependencies().addAll(items);
    }

    public abstract ListProperty<String> getPackages();

    public void packages(String... items) {
        getPackages().addAll(items);
    }
}
