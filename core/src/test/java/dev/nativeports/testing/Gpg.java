package dev.nativeports.testing;

import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The real GnuPG, with a key ring of its own. */
public final class Gpg implements AutoCloseable {
    private final Path home;
    private final Commands commands = new Commands(Machine.real(), new RecordingLog());

    public Gpg(Path folder) throws IOException {
        home = Files.createDirectories(folder);
        Files.writeString(home.resolve("gpg-agent.conf"), "s2k-count 65536\n");
    }

    /** Runs gpg, and returns what it printed. Keys have no passphrase unless the arguments give one. */
    public String run(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "gpg", "--homedir", home.toString(), "--batch", "--yes", "--pinentry-mode=loopback", "--passphrase="));
        command.addAll(List.of(arguments));
        return commands.check(Command.of(command), "run gpg").out();
    }

    /** Makes an Ed25519 key that signs and never expires, and returns its fingerprint. */
    public String newKey(String name) {
        run("--quick-generate-key", name, "ed25519", "sign", "never");
        return fingerprints(name).get(0);
    }

    /** Those of a key and its subkeys. */
    public List<String> fingerprints(String name) {
        return run("--with-colons", "--list-keys", name)
                .lines()
                .filter(line -> line.startsWith("fpr:"))
                .map(line -> line.split(":", -1)[9])
                .toList();
    }

    public String publicKey(String name) {
        return run("--export", "--armor", name);
    }

    public String secretKey(String name) {
        return run("--export-secret-keys", "--armor", name);
    }

    /** Imports the revocation certificate that was made with the key. */
    public void revoke(String fingerprint) throws IOException {
        String guarded = Files.readString(home.resolve("openpgp-revocs.d/" + fingerprint + ".rev"));
        run(
                "--import",
                Files.writeString(home.resolve("revocation"), guarded.replace(":-----", "-----"))
                        .toString());
    }

    /** Answers the questions of {@code --edit-key}, a line each. */
    public void edit(String name, String... answers) throws IOException {
        run(
                "--command-file",
                Files.write(home.resolve("answers"), List.of(answers)).toString(),
                "--edit-key",
                name);
    }

    public Path sign(String name, Path file, String... options) {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("--local-user", name, "--armor", "--detach-sign", file.toString()));
        run(arguments.toArray(String[]::new));
        return Path.of(file + ".asc");
    }

    /** Fails unless every signature beside the file is good. Returns the keys that made them. */
    public List<String> verify(Path file) {
        return run("--status-fd=1", "--verify", file + ".asc", file.toString())
                .lines()
                .filter(line -> line.startsWith("[GNUPG:] VALIDSIG "))
                .map(line -> line.split(" ", -1)[2])
                .toList();
    }

    @Override
    public void close() {
        commands.run(Command.of("gpgconf", "--homedir", home.toString(), "--kill", "gpg-agent"));
    }
}
