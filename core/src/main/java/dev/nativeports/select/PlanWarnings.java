package dev.nativeports.select;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.source.InstallObstacle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where a plan gives the project something other than it seems to ask for. */
final class PlanWarnings {
    private PlanWarnings() {}

    static List<Message> of(Plan plan) {
        List<Message> warnings = new ArrayList<>();
        for (Decision decision : plan.decisions()) {
            ResolvedPort port = decision.port();
            failedFallbacks(decision).forEach(warnings::add);
            decision.disabled()
                    .filter(why -> !(why instanceof DisabledReason.LeftOut)
                            && plan.roots().contains(port.id()))
                    .ifPresent(why -> warnings.add(Message.of(
                            port.name() + " is disabled: " + why.text() + ". ",
                            Hint.option("without", port.name()),
                            " silences this.",
                            hintLines(why))));
            decision.installed().ifPresent(found -> {
                notTheLockedOne(decision, found).ifPresent(warnings::add);
                machinesDespitePort(port, found).ifPresent(warnings::add);
                otherCopies(found, plan).forEach(warnings::add);
            });
            if (decision.failure().isPresent()) {
                break;
            }
        }
        return warnings;
    }

    private static Stream<Message> failedFallbacks(Decision decision) {
        return decision.passedOver().stream()
                .filter(LibraryCopy.Rejected::tried)
                .map(copy -> Message.of(
                        decision.port().name() + " could not be taken from " + copy.text(), hintLines(copy.reason())));
    }

    /** Where a port goes on to a later source, which may be slow or turn out too old, only for want of a client. */
    static List<Message> missingClients(Plan plan) {
        Map<InstallObstacle.NoClient, Set<String>> ports = new LinkedHashMap<>();
        for (Decision decision : plan.decisions()) {
            Optional.ofNullable(decision.shortlist())
                    .filter(copies -> decision.source().isPresent())
                    .flatMap(Shortlist::missingClient)
                    .ifPresent(client -> ports.computeIfAbsent(client, any -> new LinkedHashSet<>())
                            .add(decision.port().name()));
        }
        List<Message> warnings = new ArrayList<>();
        ports.forEach((client, names) -> warnings.add(Message.of(
                client.headline() + ", so a later source must supply " + String.join(", ", names), hintLines(client))));
        return warnings;
    }

    private static Message hintLines(Reason reason) {
        return Message.of(reason.hints().stream()
                .map(hint -> Message.of("\n  hint: ", hint))
                .toArray());
    }

    private static Optional<Message> notTheLockedOne(Decision decision, InstalledPort found) {
        LibraryPin pin = decision.port().pin();
        if (pin == null) {
            return Optional.empty();
        }
        String version = versionOf(found);
        Optional<String> problem = LibraryVersions.agree(version, pin.version())
                ? NotThePinnedCopy.of(pin, found.origin(), found.installation())
                        .filter(why -> !pin.borrowed())
                        .map(why -> " from " + found.origin() + " is used, though " + why.text())
                : Optional.of(" is used, since the lock file's " + pin.version() + " cannot be");
        return problem.map(text -> Message.of(
                found.name() + " " + version + text + ". With ", Hint.option("locked"), " this is an error."));
    }

    private static Optional<Message> machinesDespitePort(ResolvedPort port, InstalledPort found) {
        boolean byBound = found.need().range().namesPortVersion();
        if (!found.origin().isSystem() || !(port.overridden() || byBound)) {
            return Optional.empty();
        }
        return Optional.of(Message.of(
                (port.overridden() ? "the override" : "the bound") + " chooses the port " + port.name() + " "
                        + port.port().version() + ", but the library stays the machine's " + versionOf(found) + ", "
                        + found.library().mainFile() + ". For the port's own, leave system out of the request's ",
                Hint.field("sources"),
                " or the port's \"allowedSources\"."));
    }

    /** A port that refuses other copies has no say in what the library of an unrelated port was linked to. */
    private static Stream<Message> otherCopies(InstalledPort found, Plan plan) {
        if (!found.need().portfile().refusesMachineCopies()) {
            return Stream.empty();
        }
        List<String> sonames = found.library().libraries().stream()
                .map(LibraryFile::soname)
                .filter(Objects::nonNull)
                .toList();
        return plan.decisions().stream()
                .flatMap(decision -> decision.installed().stream())
                .filter(other -> other.need().triplet().equals(found.need().triplet()))
                .flatMap(other -> other.library().runtimeClosure().stream()
                        .filter(needed -> sonames.contains(needed.soname()) && isForeign(needed, found))
                        .map(needed -> Message.of(other.name() + " loads " + needed.path() + ", and not the "
                                + found.name() + " from " + found.origin() + ". For that, its port must depend on "
                                + found.name() + ".")));
    }

    private static boolean isForeign(Library.Needed needed, InstalledPort found) {
        return found.installation() != null
                && !needed.path().startsWith(found.installation().entry());
    }

    private static String versionOf(InstalledPort found) {
        return Objects.requireNonNullElse(found.library().version(), "of an unknown version");
    }
}
