package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.maven.DependencyFiles;
import javax.inject.Inject;
import org.apache.maven.project.ProjectDependenciesResolver;

/** A goal about all that a module ships, its dependencies too. The module needs no port of its own. */
public abstract class ShippingMojo extends ProjectMojo {
    @Inject
    private ProjectDependenciesResolver resolver;

    @Override
    protected final boolean concerns(Engine engine) {
        return !role().isParent() && (engine.namesPorts() || role().isApplication());
    }

    @Override
    protected final boolean isIdle(Engine engine) {
        return !concerns(engine);
    }

    @Override
    protected final boolean takesTypedPorts() {
        return false;
    }

    protected final DependencyFiles dependencies() {
        return new DependencyFiles(session(), project(), repositorySystem(), resolver);
    }
}
