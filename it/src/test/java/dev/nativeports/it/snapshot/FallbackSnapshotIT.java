package dev.nativeports.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Nginx;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What each goal that chooses a copy says when fallbacks fail. */
class FallbackSnapshotIT {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> online() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            reactor.root()
                    .write(
                            "settings.xml",
                            "<settings><servers>" + Nginx.server(nginx.plainId(), Nginx.PASSWORD)
                                    + "</servers></settings>")
                    .write(".mvn/maven.config", "--settings=settings.xml\n");
            String gone = nginx.url() + "/gone.tar.gz";
            reactor.scene("download-fails", "agate").port("agate").archiveAt(gone);
            reactor.scene("build-fails", "beryl").port("beryl").failingBuild();
            reactor.scene("wrong-hash", "coral").port("coral").archiveWithWrongHash();
            reactor.scene("damaged-archive", "flint").port("flint").damagedArchive();
            reactor.scene("each-fails-in-its-own-way", "garnet")
                    .port("garnet")
                    .archiveAt(gone)
                    .archiveWithWrongHash()
                    .failingBuild();
            reactor.scene("optional-and-its-build-fails", "jade?").port("jade").failingBuild();
            reactor.scene("download-fails-then-one-works", "jasper")
                    .port("jasper")
                    .archiveAt(gone)
                    .build();
            reactor.scene("build-fails-then-one-works", "onyx")
                    .port("onyx")
                    .failingBuild()
                    .build();
            reactor.scene("wrong-hash-then-one-works", "opal")
                    .port("opal")
                    .archiveWithWrongHash()
                    .build();
            reactor.scene("older-than-stated-then-one-works", "pearl>=2", "<port>pearl>=2</port>")
                    .port("pearl")
                    .archiveOf(1)
                    .build();
            Scene tool = reactor.scene("build-tool-missing", "quartz");
            tool.port("quartz").build();
            tool.project()
                    .edit("ports/quartz/portfile.json", "\"system\"", "\"tools\": [\"no-such-tool\"], \"system\"");

            reactor.runSelectingGoals();
        }
        return Snapshots.match("fallbacks", reactor.transcripts());
    }

    @TestFactory
    Stream<DynamicTest> offline() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            String remote = nginx.url() + "/remote.tar.gz";
            reactor.scene("nothing-cached", "slate").port("slate").archiveAt(remote);
            reactor.scene("optional-and-nothing-cached", "spinel?")
                    .port("spinel")
                    .archiveAt(remote);
            reactor.scene("then-a-local-file", "topaz")
                    .port("topaz")
                    .archiveAt(remote)
                    .build();

            reactor.offline().runSelectingGoals();

            assertThat(nginx.requests()).isEmpty();
        }
        return Snapshots.match("offline", reactor.transcripts());
    }
}
