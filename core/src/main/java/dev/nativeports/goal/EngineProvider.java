package dev.nativeports.goal;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Host;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import dev.nativeports.diagnostic.Heartbeat;
import dev.nativeports.diagnostic.RedactingLog;
import dev.nativeports.net.HostTransport;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.report.Report;
import dev.nativeports.select.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the engine for {@link Engine#open}, which finds this class as a service. */
public final class EngineProvider implements Engine.Provider {
    /** How long a goal may work in silence. */
    private static final Duration SILENCE = Duration.ofSeconds(2);

    @Override
    public Engine open(Options options, Host host) {
        Heartbeat log = Heartbeat.start(new RedactingLog(host.log()), host.log().showsProgress(), SILENCE);
        try {
            Machine machine = Machine.of(host);
            Settings settings = OptionsReader.read(options, machine, log.syntax());
            Transport transport = new HostTransport(host.network(log), log);
            return new GoalRunner(Wiring.of(settings, machine, transport, log), host, log);
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    @Override
    public void reportFailure(Path buildDirectory, PortException failure, Syntax syntax) {
        Report.writeFailure(new BuildFolder(buildDirectory).output(), Plan.EMPTY, failure, syntax);
    }

    @Override
    public Optional<String> targetOf(@Nullable String triplet) {
        Triplet built = triplet == null ? Triplet.host() : Triplet.parse(triplet);
        return Stream.of(Target.values())
                .filter(target -> target.triplet().jarPlatform().equals(built.jarPlatform()))
                .map(Target::id)
                .findFirst();
    }
}
