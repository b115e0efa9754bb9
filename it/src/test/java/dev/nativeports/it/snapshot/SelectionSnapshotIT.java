package dev.nativeports.it.snapshot;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What each goal that chooses a copy says, where the choice is among copies that work. */
class SelectionSnapshotIT {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> choices() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        systemCopies(reactor);
        licences(reactor);
        optionalPorts(reactor);
        dependencies(reactor);

        reactor.runSelectingGoals();

        return Snapshots.match("selection", reactor.transcripts());
    }

    private static void systemCopies(SceneReactor reactor) throws Exception {
        reactor.scene("first-of-two-copies", "alder").port("alder").oldCopy().newCopy();
        reactor.scene("too-old-then-a-newer-copy", "aspen>=2", "<port>aspen>=2</port>")
                .port("aspen")
                .oldCopy()
                .newCopy();
        reactor.scene("too-old-then-a-fallback", "beech>=2", "<port>beech>=2</port>")
                .port("beech")
                .oldCopy()
                .archive()
                .build();
        reactor.scene("too-old-everywhere", "birch>=3", "<port>birch>=3</port>")
                .port("birch")
                .oldCopy()
                .archive();
        reactor.scene("sources-reordered", "cedar", "<sources>build,system</sources>")
                .port("cedar")
                .newCopy()
                .build();
        reactor.scene("root", "<port><name>elder</name><root>new</root></port>")
                .port("elder")
                .oldCopy()
                .newCopy();
        reactor.scene("wrong-root", "<port><name>hazel</name><root>nowhere</root></port>")
                .port("hazel")
                .newCopy()
                .archive();
        Scene variable = reactor.scene("wrong-variable-of-an-optional-port", "holly>=2?", "<port>holly>=2</port>");
        variable.port("holly").oldCopy().archive();
        reactor.root().env("HOLLY_ROOT", variable.project().path("old").toString());
    }

    private static void licences(SceneReactor reactor) throws Exception {
        reactor.scene("licence-not-accepted", "larch").port("larch").withEula().archive();
        reactor.scene("licence-accepted", "lime", "<acceptLicenses>acme</acceptLicenses>")
                .port("lime")
                .withEula()
                .archive();
    }

    private static void optionalPorts(SceneReactor reactor) throws Exception {
        Scene disabled = reactor.scene("optional-disabled-with-its-dependent", "maple?,myrtle?");
        disabled.port("maple");
        disabled.port("myrtle").dependsOn("maple").newCopy();
        Scene without =
                reactor.scene("optional-done-without", "olive?,osier?", "<without>olive</without><port>osier</port>");
        without.port("olive").newCopy();
        without.port("osier").dependsOn("olive").newCopy();
    }

    private static void dependencies(SceneReactor reactor) throws Exception {
        Scene found = reactor.scene("dependency", "pear", "<port>pear</port>");
        found.port("pine").newCopy();
        found.port("pear").dependsOn("pine").build();
        Scene missing = reactor.scene("dependency-missing", "plum", "<port>plum</port>");
        missing.port("poplar");
        missing.port("plum").dependsOn("poplar").newCopy();
        Scene other = reactor.scene("built-for-another-dependency", "rowan", "<port>rowan</port>");
        other.port("redwood").oldCopy().newCopy();
        other.port("rowan").dependsOn("redwood").newCopy().archive().portfile("""
                {"probe": {"facts": {"redwood": [{"macros": ["ROWAN_MAJOR"]}]}}}
                """);
        Scene deadEnd = reactor.scene("no-dependency-fits", "spruce,sequoia=1", "<port>spruce</port>");
        deadEnd.port("sequoia").oldCopy().newCopy();
        deadEnd.port("spruce").dependsOn("sequoia").newCopy().portfile("""
                {"probe": {"facts": {"sequoia": [{"macros": ["SPRUCE_MAJOR"]}]}}}
                """);
    }
}
