package dev.nativeports.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.ChecksummedTable;
import dev.nativeports.store.Store;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryCacheTest {
    private static final Bucket BUCKET = new Bucket("things", 1);
    private static final CacheKey KEY =
            CacheKey.of("thing").with("version", "1").shared(true);
    private static final Store.Producer NO_COMPILER = stage -> {
        throw new AssertionError("it was built, not restored");
    };

    private final RecordingLog log = new RecordingLog();
    private final Repository repository = new Repository();
    private Machine machine = Machine.real();
    private List<String> ceilings = List.of();

    @TempDir
    Path folder;

    /** A repository that forbids redeploying. */
    private static final class Repository implements Transport {
        final Map<String, byte[]> files = new TreeMap<>();
        Runnable beforeDeploy = () -> {};
        Runnable beforeCopy = () -> {};

        @Override
        public boolean offline() {
            return false;
        }

        @Override
        public void download(URI url, Path file) {
            throw new AssertionError();
        }

        @Override
        public Path artifact(String coordinates) {
            throw new AssertionError();
        }

        @Override
        public Optional<Path> find(String repository, String coordinates) {
            throw new AssertionError();
        }

        @Override
        public boolean copy(String repository, String coordinates, Path file) {
            beforeCopy.run();
            try {
                return files.containsKey(coordinates) && Files.exists(Files.write(file, files.get(coordinates)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void deploy(String repository, String coordinates, Path file) {
            beforeDeploy.run();
            try {
                if (files.putIfAbsent(coordinates, Files.readAllBytes(file)) != null) {
                    throw new PortException(ErrorKind.DOWNLOAD_FAILED, "409 Conflict");
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        List<String> named(String extension) {
            return files.keySet().stream()
                    .filter(name -> name.contains(":" + extension + ":"))
                    .toList();
        }
    }

    private Store store(Path cache, boolean push) {
        return new Store(
                cache,
                log,
                BinaryCache.open(
                        "team::https://example.org",
                        push,
                        ceilings,
                        new CacheSigning(List.of(), null, machine),
                        repository,
                        machine,
                        log));
    }

    /** A store on an empty cache. */
    private Store cold(boolean push) {
        return store(folder.resolve(UUID.randomUUID().toString()), push);
    }

    private static Store.Producer text(String content) {
        return stage -> Files.writeString(stage.resolve("file"), content);
    }

    private List<String> warnings() {
        return log.lines().stream().filter(line -> line.startsWith("warn")).toList();
    }

    private void shell(Path where, String script) {
        new Commands(Machine.real(), log).check(Command.of("sh", "-ec", script).in(where), "make a fixture");
    }

    @Test
    void anotherMachineRestoresFilesLinksAndModesWhateverItsCompiler() {
        cold(true)
                .obtain(
                        BUCKET,
                        KEY.withLocal("compiler", "/home/me/gcc"),
                        stage -> shell(
                                stage,
                                "mkdir lib empty; echo so > 'lib/a b.1'; ln -s 'a b.1' lib/a; echo > tool; chmod +x tool"));
        Path entry = cold(false).obtain(BUCKET, KEY.withLocal("compiler", "none"), NO_COMPILER);
        assertThat(entry.resolve("lib/a")).isSymbolicLink().hasContent("so");
        assertThat(entry.resolve("tool")).isExecutable();
        assertThat(entry.resolve("empty")).isEmptyDirectory();
        assertThat(repository.files.values())
                .hasSize(2)
                .noneMatch(bytes -> new String(bytes, StandardCharsets.ISO_8859_1).contains(Store.RECORD_FILE));
        assertThat(warnings()).isEmpty();
    }

    @Test
    void anEmptyEntryIsRestored() {
        cold(true).obtain(BUCKET, KEY, stage -> {});
        assertThat(cold(false).obtain(BUCKET, KEY, NO_COMPILER)).isDirectory();
    }

    @Test
    void whatMayNotBeSharedNeverTouchesTheRepository() {
        repository.beforeCopy = () -> {
            throw new AssertionError("a request was made");
        };
        cold(true).obtain(BUCKET, KEY.shared(false), text("restricted"));
        cold(true).obtain(BUCKET, KEY.shared(false).with("version", "2"), text("restricted"));
        assertThat(repository.files).isEmpty();
    }

    @Test
    void anEntryWithALinkToThisMachineIsNotPushed() {
        cold(true).obtain(BUCKET, KEY, stage -> Files.createSymbolicLink(stage.resolve("link"), folder));
        assertThat(repository.files).isEmpty();
        assertThat(warnings()).singleElement().asString().contains("its link link leads outside");
    }

    @Test
    void aLocalEntryIsPushedOncePushingIsOnAndOnlyOnce() {
        store(folder, false).obtain(BUCKET, KEY, text("one"));
        assertThat(repository.files).isEmpty();
        assertThat(machine.isRepeatable()).isTrue();
        store(folder, true).obtain(BUCKET, KEY, NO_COMPILER);
        store(folder, true).obtain(BUCKET, KEY, NO_COMPILER);
        assertThat(repository.files).hasSize(2);
        assertThat(machine.isRepeatable()).isFalse();
    }

    @Test
    void theLoserOfARaceToPushTakesItCalmly() {
        repository.beforeDeploy = () -> {
            repository.beforeDeploy = () -> {};
            cold(true).obtain(BUCKET, KEY, text("winner"));
        };
        cold(true).obtain(BUCKET, KEY, text("loser"));
        assertThat(repository.named("txt")).hasSize(1);
        assertThat(cold(false).obtain(BUCKET, KEY, NO_COMPILER).resolve("file")).hasContent("winner");
        assertThat(warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "txt"})
    void aTamperedFileIsRefusedAndTheRebuiltEntryServesTheNextMachine(String extension) {
        cold(true).obtain(BUCKET, KEY, text("first"));
        repository.files.get(repository.named(extension).get(0))[40] ^= 1;
        assertThat(cold(true).obtain(BUCKET, KEY, text("rebuilt")).resolve("file"))
                .hasContent("rebuilt");
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("refused a damaged or changed copy of thing (things)");
        assertThat(cold(false).obtain(BUCKET, KEY, NO_COMPILER).resolve("file")).hasContent("rebuilt");
    }

    @Test
    void anotherKeysFilesAreRefused() {
        cold(true).obtain(BUCKET, KEY, text("one"));
        String slot = repository.named("txt").get(0);
        CacheKey other = KEY.with("version", "2");
        String from = KEY.portableHash().substring(0, 32);
        Map.copyOf(repository.files)
                .forEach((name, bytes) -> repository.files.put(
                        name.replace(from, other.portableHash().substring(0, 32)), bytes));
        assertThat(repository.named("txt")).contains(slot).hasSize(2);
        assertThat(cold(false).obtain(BUCKET, other, text("two")).resolve("file"))
                .hasContent("two");
    }

    @Test
    void mutatedDescriptionsAreReadOrRefusedButNeverNameAPath() throws IOException {
        Random random = new Random(6);
        List<String> words = List.of("x64", "libc.so.6", "", "../../etc", "a:b", "GLIBC_2.34", "..", "\t", "/");
        int accepted = 0;
        for (int round = 0; round < 500; round++) {
            List<List<String>> rows = Stream.generate(() -> random.ints(2 + random.nextInt(3), 0, words.size())
                            .mapToObj(words::get)
                            .toList())
                    .limit(random.nextInt(3))
                    .toList();
            Optional<CachedBuild> variant = CachedBuild.read(
                    Files.write(folder.resolve("slot"), ChecksummedTable.format("nativeports-binary\t1\n", rows)));
            assertThat(variant.toString()).doesNotContain("..", "/", ":");
            accepted += variant.isPresent() ? 1 : 0;
        }
        assertThat(accepted).isPositive();
    }

    @Test
    void anUnreachableRepositoryIsOneWarningAndOneRequest() {
        List<String> requests = new ArrayList<>();
        repository.beforeCopy = () -> {
            requests.add("GET");
            throw new PortException(
                    ErrorKind.DOWNLOAD_FAILED, "could not read https://me:secret@example.org/?token=secret");
        };
        Store store = cold(true);
        assertThat(store.obtain(BUCKET, KEY, text("one")).resolve("file")).hasContent("one");
        store.obtain(BUCKET, KEY.with("version", "2"), text("two"));
        assertThat(requests).hasSize(1);
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("going on without the binary cache team")
                .doesNotContain("secret");
    }

    @Test
    void aRefusedUploadIsOneWarningAndReadingGoesOn() {
        cold(true).obtain(BUCKET, KEY, text("one"));
        repository.beforeDeploy = () -> {
            throw new PortException(ErrorKind.DOWNLOAD_FAILED, "401 Unauthorized");
        };
        Store store = cold(true);
        store.obtain(BUCKET, KEY.with("version", "2"), text("two"));
        store.obtain(BUCKET, KEY.with("version", "3"), text("three"));
        store.obtain(BUCKET, KEY, NO_COMPILER);
        assertThat(warnings()).singleElement().asString().contains("401 Unauthorized");
    }

    /** A machine whose run-time library defines these versions, each with a function {@code f<index>}. */
    private Machine machineWith(String library, String... versions) throws IOException {
        Path root = folder.resolve(versions[versions.length - 1]);
        Path lib = Files.createDirectories(root.resolve("usr/lib"));
        StringBuilder source = new StringBuilder();
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < versions.length; i++) {
            source.append("void f").append(i).append("(void) {}\n");
            script.append(versions[i]).append(" { f").append(i).append("; };\n");
        }
        Files.writeString(lib.resolve("c.c"), source);
        Files.writeString(lib.resolve("c.map"), script);
        shell(lib, "cc -shared -fPIC -nostdlib c.c -Wl,--version-script=c.map,-soname," + library + " -o " + library);
        return new Machine(Map.of(), root);
    }

    private Store.Producer linkedTo(String library, int function) {
        return stage -> shell(
                stage,
                "echo " + function + " > file; echo 'void f" + function + "(void); void g(void) { f" + function
                        + "(); }' | cc -shared -fPIC -nostdlib -xc - -xnone '"
                        + machine.systemPath("/usr/lib/" + library) + "' -o libg.so");
    }

    @ParameterizedTest
    @CsvSource({"libc.so.6,GLIBC_2.28,GLIBC_2.38", "libstdc++.so.6,GLIBCXX_3.4.25,GLIBCXX_3.4.30"})
    void olderAndNewerMachinesShareOneRepository(String library, String oldVersion, String newVersion)
            throws IOException {
        Machine older = machineWith(library, oldVersion);
        Machine newer = machineWith(library, oldVersion, newVersion);
        machine = newer;
        cold(true).obtain(BUCKET, KEY, linkedTo(library, 1));
        machine = older;
        assertThat(cold(true).obtain(BUCKET, KEY, linkedTo(library, 0)).resolve("file"))
                .hasContent("0");
        assertThat(log.lines())
                .anyMatch(line ->
                        line.endsWith("it needs " + newVersion + " of " + library + ", which this machine lacks"));
        assertThat(cold(true).obtain(BUCKET, KEY, NO_COMPILER).resolve("file")).hasContent("0");
        machine = newer;
        assertThat(cold(true).obtain(BUCKET, KEY, NO_COMPILER).resolve("file")).hasContent("1");
        ceilings = List.of(oldVersion);
        assertThat(cold(true).obtain(BUCKET, KEY, NO_COMPILER).resolve("file")).hasContent("0");
        ceilings = List.of();
        machine = new Machine(Map.of(), folder.resolve("no such library"));
        assertThat(cold(false).obtain(BUCKET, KEY, text("own")).resolve("file")).hasContent("own");
        assertThat(repository.named("txt")).hasSize(2);
    }

    @Test
    void aStaticArchiveNeedsItsBuildersGlibc() throws IOException {
        machine = machineWith("libc.so.6", "GLIBC_2.9", "GLIBC_2.38");
        cold(true)
                .obtain(
                        BUCKET,
                        KEY,
                        stage -> shell(stage, "echo 'int g;' | cc -c -xc - -o g.o; ar rc libg.a g.o; rm g.o"));
        assertThat(cold(false).obtain(BUCKET, KEY, NO_COMPILER).resolve("libg.a"))
                .exists();
        machine = machineWith("libc.so.6", "GLIBC_2.9");
        assertThat(cold(false).obtain(BUCKET, KEY, text("own")).resolve("file")).hasContent("own");
    }

    @Test
    void thisMachineTakesWhatItsOwnCompilerMakes() {
        cold(true)
                .obtain(
                        BUCKET,
                        KEY,
                        stage -> shell(
                                stage,
                                "echo 'extern \"C\" int puts(const char*); int* g() { puts(\"\"); return new int; }' | c++ -shared -fPIC -xc++ - -o libg.so"));
        assertThat(new String(repository.files.get(repository.named("txt").get(0)), StandardCharsets.UTF_8))
                .contains("libc.so.6\tGLIBC_2.", "libstdc++.so.6\tGLIBCXX_3.4");
        assertThat(cold(false).obtain(BUCKET, KEY, NO_COMPILER).resolve("libg.so"))
                .exists();
    }
}
