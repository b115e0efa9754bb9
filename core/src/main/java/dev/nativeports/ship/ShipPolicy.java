package dev.nativeports.ship;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.port.portfile.Portfile;
import java.util.List;

/**
 * What may go into a jar.
 *
 * @param bundle ports whose libraries go in although they would not by default
 * @param symbolCeilings the newest versioned symbols that its binaries may need, such as {@code GLIBC_2.28}
 * @param portable whether every port's library goes in, with all that it loads
 * @param excluded paths in a fallback's prefix that are not to be carried
 * @param checksLoading whether carried libraries must have all their symbols, and load on this machine
 */
public record ShipPolicy(
        List<String> bundle,
        List<String> symbolCeilings,
        boolean portable,
        List<String> excluded,
        boolean checksLoading) {
    public ShipPolicy(List<String> bundle, List<String> symbolCeilings, boolean portable) {
        this(bundle, symbolCeilings, portable, List.of(), true);
    }

    /** Whether the port's libraries go into the jar. */
    public boolean carries(InstalledPort port) {
        Portfile portfile = port.need().portfile();
        return portable
                || port.library().wrapper().isPresent()
                || bundle.contains(port.name())
                || (port.installation() != null
                        && portfile.redistributable()
                        && !Boolean.FALSE.equals(portfile.bundle()));
    }

    /** Refuses a portable jar with a library whose licence may forbid it, unless the user takes that on. */
    void requirePermission(InstalledPort port) {
        Portfile portfile = port.need().portfile();
        if (portable && !portfile.redistributable() && !bundle.contains(port.name())) {
            Portfile.Eula eula = portfile.eula();
            throw new PortException(
                            ErrorKind.LICENSE_NOT_ACCEPTED,
                            "a portable jar must carry " + port.name() + ", which may not be redistributed")
                    .evidence(
                            eula != null
                                    ? "its terms are at " + eula.url()
                                    : port.need().port().about().derived()
                                            ? "its licence ("
                                                    + LibraryLicences.stated(port)
                                                            .text() + ") is not known to be free"
                                            : "its port does not say \"redistributable\": true")
                    .hint("if its licence allows your use, pass ", Hint.option("bundle", port.name()));
        }
    }
}
