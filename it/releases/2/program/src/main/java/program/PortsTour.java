package program;

import static program.Tours.say;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nativeports.NativePorts;

/** Every public method of NativePorts, for a fallback, the system's copies, a disabled port and an unknown one. */
public final class PortsTour implements Runnable {
    @Override
    public void run() {
        for (String port : List.of("abacus", "absent", "unknown")) {
            Optional<String> why = NativePorts.whyUnavailable(port);
            Optional<String> version = NativePorts.version(port);
            List<Path> libraries = NativePorts.libraries(port);
            Map<String, Boolean> capabilities = NativePorts.capabilities(port);
            Map<String, String> facts = NativePorts.facts(port);
            say(port + " available", NativePorts.isAvailable(port), why.map(text -> text.contains(port)));
            say(port + " loaded", version, libraries.stream().map(Path::getFileName).toList());
            say(port + " built", NativePorts.origin(port), NativePorts.buildVersion(port), NativePorts.features(port));
            say(port + " compiled", NativePorts.includeDirs(port).size(), NativePorts.definitions(port));
            say(port + " probed", capabilities, NativePorts.hasCapability(port, "print"), facts);
        }
        for (String port : List.of("hiredis", "libuv")) {
            say(port + " available", NativePorts.isAvailable(port), NativePorts.whyUnavailable(port));
            say(port + " loaded", NativePorts.libraries(port).stream().map(Files::isRegularFile).toList());
            say(port + " built", NativePorts.origin(port), NativePorts.buildVersion(port).isPresent());
        }
        say("libuv version", NativePorts.version("libuv").equals(NativePorts.buildVersion("libuv")));
    }
}
