package dev.nativeports.select;

import dev.nativeports.api.PortException;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.FallbackOffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The outcome for one port, with the copies that were considered.
 *
 * @param shortlist absent when its library was not looked for
 */
public record Decision(
        ResolvedPort port, Outcome outcome, @Nullable Shortlist shortlist) {

    static Decision undecided(ResolvedPort port) {
        ResolvedPort.Unsupported why = port.unsupported();
        Outcome outcome =
                why == null ? new Outcome.Undecided() : new Outcome.Disabled(new DisabledReason.NotOnPlatform(why));
        return new Decision(port, outcome, null);
    }

    public Optional<InstalledPort> installed() {
        return outcome instanceof Outcome.Ready ready ? Optional.of(ready.port()) : Optional.empty();
    }

    public Optional<FallbackOffer> offer() {
        return outcome instanceof Outcome.ToInstall pending ? Optional.of(pending.offer()) : Optional.empty();
    }

    public Optional<DisabledReason> disabled() {
        return outcome instanceof Outcome.Disabled disabled ? Optional.of(disabled.why()) : Optional.empty();
    }

    public Optional<PortException> failure() {
        return outcome instanceof Outcome.Failed failed ? Optional.of(failed.failure()) : Optional.empty();
    }

    /** Why the ports that need this one cannot have it. */
    public Optional<DisabledReason> absence() {
        return disabled().or(() -> failure().map(DisabledReason.Broken::new));
    }

    public Optional<SourceKind> source() {
        return installed().map(InstalledPort::origin).or(() -> offer().map(FallbackOffer::source));
    }

    /** The library's version, where that is known. */
    public Optional<String> version() {
        return installed().map(found -> found.library().version()).or(() -> offer().map(FallbackOffer::version));
    }

    /** Where the library is, or the fallback that would be installed. */
    public Optional<CopyLocation> place() {
        return installed()
                .<CopyLocation>map(
                        found -> new CopyLocation.OnMachine(found.library().mainFile()))
                .or(() -> offer().map(CopyLocation.Fallback::new));
    }

    public List<LibraryCopy.Rejected> passedOver() {
        return shortlist == null ? List.of() : shortlist.passedOver();
    }

    /** What the ports that need this one have to go with. */
    ChosenLibrary choice() {
        LibraryCopy best = shortlist == null ? null : shortlist.best().orElse(null);
        List<String> drivers = shortlist == null
                ? List.of()
                : ChosenLibrary.drivers(
                        shortlist.need().portfile(), shortlist.dependencies().values());
        if (best instanceof LibraryCopy.Present present) {
            return new ChosenLibrary(port.name(), present.library().version(), present.library(), drivers);
        }
        String version = best instanceof LibraryCopy.Installable fallback
                ? fallback.offer().version()
                : null;
        return new ChosenLibrary(port.name(), version, null, drivers);
    }
}
