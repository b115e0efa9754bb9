package dev.nativeports.derive.start;

import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.library.Installation;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.FallbackOffer;
import dev.nativeports.source.Installer;
import dev.nativeports.source.SourceEntry;
import java.nio.file.Path;
import java.util.Map;

/** Installs an entry of a port that does not exist yet, so that it can be studied. The port's first build finds it cached. */
public final class TrialInstaller {

    private final Installer installer;

    public TrialInstaller(Installer installer) {
        this.installer = installer;
    }

    public Installation install(DerivationInput input, SourceKind source, SourceEntry entry) {
        FallbackOffer offer = new FallbackOffer(source, 0, input.name(), null, Map.of(), null);
        return installer.install(
                need(input, source, entry), offer, input.triplet().linkage(), input.installed());
    }

    /** Caches a file that is at hand as the one that the entry pins. */
    public void adopt(DerivationInput input, SourceKind source, SourceEntry entry, Path file) {
        installer.adopt(need(input, source, entry), file);
    }

    private static LibraryNeed need(DerivationInput input, SourceKind source, SourceEntry entry) {
        DraftPortfile draft = new DraftPortfile(input.name(), input.triplet());
        draft.setSources(SourceEntries.of(source, entry));
        return draft.need(null);
    }
}
