package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Kept;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The program that checks a clone on any machine, and the workflow that calls it. */
class CheckCloneIT {
    private static final String PROGRAM = "it/hosts/CheckClone.java";

    @TempDir
    Path folder;

    private Project clone;

    /** A clone that has no plugin to build. */
    @BeforeEach
    void copyWhatItReads() throws IOException {
        Project.copyOf("examples/own-code", folder.resolve("it/examples/own-code"));
        clone = Project.empty(folder).write(PROGRAM, Files.readString(Checkout.ROOT.resolve(PROGRAM)));
    }

    @Test
    void aStepBuildsAndRunsAnExample() throws Exception {
        String output = check("own-code").succeeds();

        assertThat(clone.read("target/check-clone/report.txt"))
                .contains("System: Linux", "Maven:  Apache Maven", "PASSED  own-code", "libshapes-native.so")
                .contains("area 9.0, made 1, corners 30, path 7.5, EINVAL", "1 passed, 0 failed, 0 skipped")
                .isSubstringOf(output);
    }

    @Test
    void aFailureIsQuotedWithoutTheHomeFolderAndSkipsWhatRestsOnIt() throws Exception {
        clone.write("pom.xml", "no project");

        check("install own-code").fails();

        assertThat(clone.read("target/check-clone/report.txt"))
                .contains("FAILED  install", "Non-parseable POM ~/pom.xml")
                .contains("SKIPPED own-code", "the plugin could not be installed", "0 passed, 1 failed, 1 skipped")
                .doesNotContain(folder.toString());
    }

    @Test
    void anUnknownStepIsRefused() throws Exception {
        assertThat(check("own").fails()).contains("There is no step 'own'", "own-code");
    }

    @Test
    @NeedsConda
    void theWorkflowIsSoundAndCallsIt() throws Exception {
        String workflow = ".github/workflows/hosts.yml";
        Path actionlint = Kept.conda("actionlint", "actionlint=1.7.12").resolve("bin/actionlint");

        assertThat(Run.of(Checkout.ROOT, actionlint.toString(), workflow).succeeds())
                .isEmpty();
        assertThat(Checkout.ROOT.resolve(workflow)).content().contains("java " + PROGRAM);
    }

    private Run check(String steps) throws IOException {
        return clone.shell("java -XX:TieredStopAtLevel=1 \"-Duser.home=$PWD\" " + PROGRAM + " " + steps
                + " \"-Dmaven.repo.local=$repository\" \"-Dnativeports.cache=$cache\"");
    }
}
