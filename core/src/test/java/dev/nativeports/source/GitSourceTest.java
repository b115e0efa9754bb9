package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.library.Installation;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@NotQuick("it builds from git repositories")
class GitSourceTest extends OnSourceBench {
    private static final SourceKind BUILD = BuildSource.KIND;

    private String first;

    @BeforeEach
    void commitTwice() throws IOException {
        first = bench.sh("""
                git init -q repo; cd repo
                commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm "$1"; }
                echo 'int demo(void);' > real.h; ln -s real.h demo.h
                echo 'int demo(void) { return 1; }' > demo.c
                echo '*.c export-ignore' > .gitattributes
                commit one; git rev-parse HEAD
                echo 'int demo(void) { return 2; }' > demo.c
                commit two
                """);
        entry(bench.folder.resolve("repo").toUri().toString(), first);
    }

    @Test
    void theCommitIsBuiltAndNotTheBranch() {
        Installation installed = bench.install(BUILD);

        assertThat(answer(installed.prefix())).isEqualTo("1");
        assertThat(installed.downloads())
                .isEqualTo(bench.pinned())
                .singleElement()
                .satisfies(origin -> {
                    assertThat(origin.hash()).isEqualTo("sha1:" + first);
                    assertThat(origin.purl()).contains("vcs_url=", first);
                });
    }

    @Test
    void aMirrorStandsInForTheRepository() throws IOException {
        String path = bench.environment.get("PATH");
        bench.crossAirGap(BUILD);
        bench.environment.put("PATH", path);
        Trees.delete(bench.folder.resolve("repo"));

        assertThat(answer(bench.install(BUILD).prefix())).isEqualTo("1");
    }

    @Test
    void aCommitThatTheRepositoryLacksIsNamed() throws IOException {
        entry(bench.folder.resolve("repo").toUri().toString(), "1".repeat(40));

        assertInstallFails(BUILD, ErrorKind.DOWNLOAD_FAILED, "git could not fetch " + "1".repeat(40));
    }

    @Test
    void offlineARemoteRepositoryIsNotAsked() throws IOException {
        entry(bench.server.serve("/demo.git", new byte[0]).toString(), first);
        bench.server.goOffline();

        assertInstallFails(BUILD, ErrorKind.OFFLINE, "demo.git");
        assertThat(bench.server.requests()).isEmpty();
    }

    @Test
    void onlyAnAddressAndAWholeHashAreTaken() throws IOException {
        entry("file:/repo", "v1.0");
        assertInstallFails(BUILD, ErrorKind.INVALID_MANIFEST, "a tag or a branch can move");
        for (String address : List.of("--upload-pack=x", "ext::sh", "https://me:secret@example.com/r")) {
            entry(address, first);
            assertInstallFails(BUILD, ErrorKind.INVALID_MANIFEST, "address with no password");
        }
    }

    private void entry(String repository, String commit) throws IOException {
        bench.sources("`build`: [{`git`: `%s`, `commit`: `%s`, `system`: `plain`}]".formatted(repository, commit));
    }

    private String answer(Path prefix) {
        return bench.sh("""
                printf '#include <stdio.h>\\n#include <demo.h>\\nint main(void) { printf("%%%%d", demo()); }' > main.c
                gcc main.c -I'%1$s/include' '%1$s/lib/libdemo-native.so' -Wl,-rpath,'%1$s/lib' -o main && ./main
                """.formatted(prefix));
    }
}
