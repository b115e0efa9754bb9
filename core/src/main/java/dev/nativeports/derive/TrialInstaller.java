package dev.nativeports.derive;

import dev.nativeports.library.Installation;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Installs an entry of a port that does not exist yet, so that it can be studied. The port's first build finds it cached. */
public record TrialInstaller(Installer installer) {

    public Installation install(Clues clues, SourceKind source, Map<String, ?> entry) {
        Offer offer = new Offer(source, 0, clues.name(), null, Map.of(), null);
        return installer.install(
                need(clues, source, entry), offer, clues.triplet().linkage(), clues.dependencies());
    }

    /** Caches a file that is at hand as the one that the entry pins. */
    public void adopt(Clues clues, SourceKind source, Map<String, ?> entry, Path file) {
        installer.adopt(need(clues, source, entry), file);
    }

    private static LibraryNeed need(Clues clues, SourceKind source, Map<String, ?> entry) {
        DraftPortfile draft = new DraftPortfile(clues.name(), clues.triplet());
        draft.set("sources", Map.of(source.id(), List.of(entry)));
        return draft.need(null);
    }
}
