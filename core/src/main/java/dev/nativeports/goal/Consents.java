package dev.nativeports.goal;

import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.portfile.Portfile;
import java.util.ArrayList;
import java.util.List;

/** What the user has agreed to, of all that a licence may ask before its library is passed on. */
record Consents(List<String> acceptLicenses, List<String> bundle) {

    /** The options that are still needed to copy a port's library. */
    List<String> missing(LibraryNeed need) {
        List<String> options = new ArrayList<>();
        Portfile.Eula eula = need.portfile().eula();
        if (eula != null && !acceptLicenses.contains(eula.id())) {
            options.add("-Dnativeports.acceptLicenses=" + eula.id());
        }
        if ((eula != null || !need.portfile().redistributable()) && !bundle.contains(need.name())) {
            options.add("-Dnativeports.bundle=" + need.name());
        }
        return options;
    }
}
