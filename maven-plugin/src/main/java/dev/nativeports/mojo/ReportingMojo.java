package dev.nativeports.mojo;

import dev.nativeports.api.BuildOutput;
import dev.nativeports.api.Engine;
import dev.nativeports.api.PortException;
import dev.nativeports.maven.MavenSyntax;
import dev.nativeports.maven.PortSources;

/** A goal that writes {@code report.json}, even when its parameters cannot be read. */
public abstract class ReportingMojo extends ProjectMojo {
    @Override
    protected final void refused(PortException failure) {
        Engine.reportFailure(buildDirectory(), failure, MavenSyntax.INSTANCE);
    }

    /** Gives the project the result's properties and the source folders of the ports that are there. */
    protected final void expose(BuildOutput result) {
        if (!hasPom()) {
            return;
        }
        project().getProperties().putAll(result.properties());
        new PortSources(project()).addRoots(result.ports());
    }
}
