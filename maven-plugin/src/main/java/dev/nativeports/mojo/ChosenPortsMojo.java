package dev.nativeports.mojo;

import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that works on some or all of the ports that an author keeps. */
public abstract class ChosenPortsMojo extends PortsMojo {
    /** The ports, with commas between them. The default is every port in <code>ports/</code> and the overlays. */
    @Parameter(property = "nativeports.port")
    private @Nullable String port;

    /** None stands for all. A POM's requests are what its project uses, so they choose nothing here. */
    protected final String chosen() {
        return port != null ? port : hasPom() ? "" : portsProperty();
    }
}
