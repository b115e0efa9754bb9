package dev.nativeports.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.nativeports.api.Goal;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CommandsTest {
    @Test
    void everyCommandHasAnExampleThatParses() {
        Set<String> commands = new TreeSet<>(Commands.parser().getSubcommands().keySet());
        commands.remove("help");
        assertThat(commands).containsAll(Stream.of(Goal.values()).map(Goal::id).toList());

        for (String command : commands) {
            assertThat(Examples.of(command)).isNotEmpty().allSatisfy(example -> {
                String[] words = Pattern.compile("'[^']*'|\\S+")
                        .matcher(example.replaceFirst(" > .*", ""))
                        .results()
                        .skip(1)
                        .map(MatchResult::group)
                        .toArray(String[]::new);
                CommandLine parsed = Commands.parser(words)
                        .parseArgs(words)
                        .subcommand()
                        .commandSpec()
                        .commandLine();

                assertThat(parsed.getCommandName()).isEqualTo(command);
                assertThat(parsed.getUsageMessage()).contains("Examples:");
            });
        }
    }

    @Test
    void hintsCanBePastedIntoAShell() {
        assertThat(Message.of(Hint.run("lock", Hint.option("pinLibraries"), Hint.option("ports", "libuv>=1.40")))
                        .text(new CliSyntax(List.of())))
                .isEqualTo("nativeports lock --pin-libraries --port \"libuv>=1.40\"");
        assertThat(Hint.option("reason", "it's $5").spell(new CliSyntax(List.of())))
                .isEqualTo("--reason 'it'\\''s $5'");
    }

    @Test
    void itSeesOnlyTheEnginesApi() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.nativeports..", "nativeports..")
                        .and(not(resideInAnyPackage(
                                "dev.nativeports.api", "dev.nativeports.cli", "dev.nativeports.standalone"))))
                .check(new ClassFileImporter().importPath("target/classes"));
    }
}
