package dev.nativeports;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The rules that let the engine run inside any front end, a daemon included. */
class EmbeddingTest {
    private static final Pattern PROCESS_STATE = Pattern.compile(
            "java[.]lang[.](System[.](getenv|getProperty|getProperties)|Runtime[.](version|availableProcessors)|Boolean[.]getBoolean|Integer[.]getInteger)");
    private static final Pattern PROCESS_CHANGE = Pattern.compile(
            "java[.]lang[.](System[.](gc|exit|set[A-Z].*|clearProperty|out|err|in)|Runtime[.](gc|exit|halt|exec))|java[.]io[.]File[.]deleteOnExit|.*[.]setDefault");
    private static final Pattern FILE_READ = Pattern.compile(
            "java[.](nio[.]file[.]Files|io[.]File)[.](exists|is[A-Z](?!bsolute).*|list.*|walk.*|read.*|lines|size|length|newInputStream|newBufferedReader)");

    @Test
    void onlyMachineReadsVariablesAndSystemProperties() {
        assertThat(classesUsing(PROCESS_STATE)).containsExactly("api.Host$Jdk", "process.Machine");
    }

    @Test
    void onlyCommandsStartProcesses() {
        assertThat(classesUsing(Pattern.compile("java[.]lang[.]ProcessBuilder[.]<init>")))
                .containsExactly("process.Commands", "process.Watchdog");
    }

    @Test
    void nothingChangesTheHostsProcess() {
        // The first is for a host that has its JVM to itself. The others are the main classes of processes of their
        // own.
        assertThat(classesUsing(PROCESS_CHANGE))
                .containsExactly("api.GarbageLimit", "bind.compile.Javac", "ship.LoadProbe");
    }

    /** A build is skipped while all that {@code Machine} watched is unchanged, so a file that it did not watch could go stale. */
    @Test
    void whatSurveysTheMachineWatchesTheFilesThatItReads() {
        assertThat(LayeringTest.CLASSES.stream()
                        .filter(type -> type.getPackageName()
                                .matches("dev[.]nativeports[.](probe|platform|select|library|resolve|lock)"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(code -> uses(code, FILE_READ)
                                && !uses(code, Pattern.compile(".*[.](Machine|WatchedFiles)[.](watch|isFile)")))
                        .map(code -> code.getOwner().getSimpleName() + "." + code.getName()))
                .containsExactlyInAnyOrder(
                        // These take a file that was watched when it was found, or look beside one in the cache.
                        "WatchedFiles.real",
                        "LibraryFiles.behindScript",
                        "SystemRuntime.needsOf",
                        "InstalledPort.archiveFor",
                        // What this process has loaded, which cannot change.
                        "SystemRuntime.loadedFrom");
    }

    @Test
    void noFailureIsShownWithoutTheFrontEndsSyntax() {
        assertThat(classesUsing(Pattern.compile("dev[.]nativeports[.]api[.]PortException[.]getMessage")))
                .as("only the debug log may have plain words")
                .containsExactly("source.Installer", "source.conda.CondaSolver");
    }

    @Test
    void noMessageIsInMavensSyntax() throws IOException {
        Pattern literal = Pattern.compile("\"(?:\\\\.|[^\"\\\\\\n])*+\"");
        Pattern maven = Pattern.compile(
                "-Dnativeports[.][a-zA-Z]+[= \"]|mvn |nativeports:[a-z-]+[ ,.]|<ports?>|settings[.]xml|the POM|Maven is");
        Set<String> files = new TreeSet<>();
        for (Path file : Trees.files(Path.of("src/main/java"))) {
            if (literal.matcher(Files.readString(file))
                    .results()
                    .map(MatchResult::group)
                    .anyMatch(maven.asPredicate())) {
                files.add(file.getFileName().toString());
            }
        }

        // A launcher's options for the JVM, and the lines that the catalogue of a Maven repository offers for a POM.
        assertThat(files).containsExactly("ApplicationPackage.java", "CatalogueArticle.java");
    }

    private static List<String> classesUsing(Pattern member) {
        return LayeringTest.CLASSES.stream()
                .filter(type -> type.getCodeUnits().stream().anyMatch(code -> uses(code, member)))
                .map(type -> type.getName().substring("dev.nativeports.".length()))
                .sorted()
                .toList();
    }

    private static boolean uses(JavaCodeUnit code, Pattern member) {
        return code.getAccessesFromSelf().stream().map(EmbeddingTest::target).anyMatch(member.asMatchPredicate());
    }

    private static String target(JavaAccess<?> access) {
        return access.getTargetOwner().getName() + "." + access.getName();
    }
}
