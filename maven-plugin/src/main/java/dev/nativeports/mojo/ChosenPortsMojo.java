package dev.nativeports.mojo;

import dev.nativeports.goal.Wiring;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that works on some or all of the ports that an author keeps. */
public abstract class ChosenPortsMojo extends PortsMojo {
    /** The ports, with commas between them. The default is every port in <code>ports/</code> and the overlays. */
    @Parameter(property = "nativeports.port")
    private @Nullable String port;

    /** None stands for all. A POM's requests are what its project uses, so they choose nothing here. */
    protected final List<Request> chosen(Wiring wiring) {
        if (port != null) {
            return Requests.parseList(port);
        }
        return hasPom() ? List.of() : wiring.settings().project().requests();
    }
}
