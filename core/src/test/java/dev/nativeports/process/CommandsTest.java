package dev.nativeports.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.testing.Jvm;
import dev.nativeports.testing.RecordingLog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    private final Commands commands = new Commands(Machine.real(), new RecordingLog());

    @TempDir
    Path folder;

    private Command shell(String script) {
        return Command.of("sh", "-c", script).in(folder);
    }

    @Test
    void givesBothStreamsWholeAndTheExitCode() {
        Commands.Result result = commands.run(shell("seq 200000; seq 100000 >&2; exit 3"));
        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.out().lines().count()).isEqualTo(200_000);
        assertThat(result.lastLines(1)).containsExactly("100000");
    }

    @Test
    void passesArgumentsAndVariablesAsTheyAre() {
        assertThat(commands.run(Command.of("printf", "%s|", "--help", "a b", "$HOME;*"))
                        .out())
                .isEqualTo("--help|a b|$HOME;*|");
        assertThat(commands.run(shell("echo $A ${HOME-unset}")
                                .env("A", "1")
                                .env("HOME", "")
                                .env("PATH", "/nowhere"))
                        .out())
                .isEqualTo("1 unset\n");
    }

    @Test
    void aMissingProgramIsNamed() {
        assertThatThrownBy(() -> commands.run(Command.of("no-such-program")))
                .isInstanceOfSatisfying(
                        PortException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.TOOL_MISSING))
                .hasMessageContaining("could not start no-such-program");
    }

    @Test
    void aGrandchildThatHoldsThePipesDelaysNothingAndIsEnded() throws Exception {
        awaitEnd(commands.run(shell("sleep 600 & echo $!")).out());
    }

    @Test
    void aCommandPastItsLimitIsEndedWithItsDescendants() throws Exception {
        assertThatThrownBy(() -> commands.run(shell("(sleep 600 & echo $! > pid); echo stuck here; sleep 600")
                        .within(Duration.ofSeconds(2))))
                .hasMessageContaining("did not end within 2 s\n  stuck here");
        awaitEnd(Files.readString(folder.resolve("pid")));
    }

    @Test
    void endlessOutputIsRefused() {
        assertThatThrownBy(() -> commands.run(Command.of("yes"))).hasMessageContaining("more than the limit of 64 MiB");
    }

    @Test
    void onlyTheEndOfThisCommandsPartOfALogIsRead() {
        Path log = folder.resolve("logs/build.log");
        Commands.Result big = commands.run(shell("seq 500000").loggedTo(log));
        assertThat(big.err()).hasSize(Commands.LOG_TAIL_BYTES).endsWith("500000\n");
        assertThat(commands.run(shell("echo next >&2").loggedTo(log)).err()).isEqualTo("next\n");
        assertThat(log).content().startsWith("1\n2\n").endsWith("500000\nnext\n");
    }

    @Test
    void aPasswordInAnAddressIsNotShown() {
        assertThat(Command.of("git", "clone", "https://me:secret@example.org/r"))
                .hasToString("git clone https://example.org/r");
    }

    @Test
    void childrenAndGrandchildrenEndWhenTheJvmIsKilled() throws Exception {
        Process jvm = Jvm.start(Parent.class, folder);
        try {
            Jvm.await("the child runs", () -> Files.exists(folder.resolve("pids")));
        } finally {
            jvm.destroyForcibly().waitFor();
        }
        List<String> pids = Files.readAllLines(folder.resolve("pids"));
        assertThat(pids).hasSize(2);
        for (String pid : pids) {
            awaitEnd(pid);
        }
    }

    /** A dead process that nobody has reaped yet has no command. */
    private static void awaitEnd(String pid) throws Exception {
        Jvm.await(
                "process " + pid + " ends",
                () -> ProcessHandle.of(Long.parseLong(pid.strip()))
                        .flatMap(process -> process.info().command())
                        .isEmpty());
    }

    static final class Parent {
        private Parent() {}

        public static void main(String[] arguments) {
            new Commands(Machine.real(), new RecordingLog())
                    .run(Command.of(
                                    "sh",
                                    "-c",
                                    "sleep 600 & echo $! > new; echo $$ >> new; sleep 0.3; mv new pids; wait")
                            .in(Path.of(arguments[0])));
        }
    }
}
