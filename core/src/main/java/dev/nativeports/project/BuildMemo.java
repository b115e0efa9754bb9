package dev.nativeports.project;

import dev.nativeports.api.Log;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import nativeports.runtime.internal.Layout;
import org.jspecify.annotations.Nullable;

/**
 * The last result of a build, kept in the cache with everything that it was made from. While none of that has changed,
 * a build applies the result again and starts no process, reads no port and loads no JSON library.
 */
public final class BuildMemo {
    private static final Bucket BUCKET = new Bucket("builds", 1);

    private final Machine machine;
    private final Store store;
    private final Log log;
    private final Path file;

    /** {@code inputs} are the goal and its settings, as texts, lists and records. */
    public BuildMemo(List<?> inputs, Machine machine, Store store, Log log) {
        this.machine = machine;
        this.store = store;
        this.log = log;
        String identity = String.join(
                "\n",
                describe(inputs, new StringBuilder()).toString(),
                describe(List.of(machine.projectJdk(), Machine.engineJdk(), Machine.userHome()), new StringBuilder()),
                log.syntax().id(),
                Machine.state(CodeLocation.of(BuildMemo.class).path()),
                Machine.state(CodeLocation.of(Layout.class).path()));
        file = store.root()
                .resolve(BUCKET.folder())
                .resolve(Hashes.sha256(identity).substring(0, 32));
    }

    /** A file name that only equal settings have. */
    public static String nameOf(Record settings) {
        return Hashes.sha256(describe(settings, new StringBuilder()).toString()).substring(0, 32);
    }

    Optional<BuildResult> recall() {
        try {
            byte[] bytes = Files.readAllBytes(file);
            int length = bytes.length - Long.BYTES;
            if (length < 0 || checksum(bytes, length) != ByteBuffer.wrap(bytes).getLong(length)) {
                return Optional.empty();
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
            PrintedPaths paths = new PrintedPaths();
            if (in.readLong() < System.currentTimeMillis()
                    || !unchanged(readMap(in), this::variable)
                    || !unchanged(readMap(in), paths::state)
                    || !store.reuse(readList(in))) {
                return Optional.empty();
            }
            store.markUsed(file);
            return Optional.of(new BuildResult(
                    readList(in),
                    readList(in),
                    readMap(in),
                    readList(in),
                    readPayload(in, paths),
                    readPayload(in, paths),
                    readPayload(in, paths)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            log.debug("could not use the result in " + file + ": " + e);
            return Optional.empty();
        }
    }

    void keep(BuildResult result) {
        try {
            if (!machine.isRepeatable()) {
                Files.deleteIfExists(file);
                return;
            }
            Map<String, String> variables = new TreeMap<>();
            machine.variablesRead().forEach(name -> variables.put(name, variable(name)));
            List<FileSet> payloads = List.of(result.output(), result.sources(), result.classes());

            payloads.stream()
                    .flatMap(payload -> payload.files().values().stream())
                    .filter(path -> !path.startsWith(store.root()))
                    .forEach(machine::watch);
            Map<String, String> states = new TreeMap<>();
            machine.watched().forEach((path, state) -> {
                // Entries change state as this build makes them; what counts is how it leaves them.
                states.merge(
                        path.toString(), path.startsWith(store.root()) ? Machine.state(path) : state, String::concat);
            });
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.writeLong(machine.expiry());
            writeMap(out, variables);
            writeMap(out, states);
            writeList(out, store.entriesUsed());
            writeList(out, result.lines());
            writeList(out, result.warnings());
            writeMap(out, result.properties());
            writeList(out, result.available());
            for (FileSet payload : payloads) {
                writePayload(out, payload);
            }
            out.writeLong(checksum(bytes.toByteArray(), bytes.size()));
            Trees.write(file, bytes.toByteArray());
            store.markUsed(file);
        } catch (IOException e) {
            // A read-only cache only makes the next build slower.
            log.debug("could not keep the result in " + file + ": " + e);
        }
    }

    private boolean unchanged(Map<String, String> then, UnaryOperator<String> now) {
        for (Map.Entry<String, String> input : then.entrySet()) {
            if (!now.apply(input.getKey()).equals(input.getValue())) {
                log.debug(input.getKey() + " has changed since the last build");
                return false;
            }
        }
        return true;
    }

    /** A hash, since a variable may hold a secret. */
    private String variable(String name) {
        String value = machine.valueOf(name);
        return value == null ? "" : Hashes.sha256(value);
    }

    /** Every field, unambiguously. A record's own toString takes a tenth of a second to link, which shows here. */
    private static StringBuilder describe(@Nullable Object value, StringBuilder text) {
        text.append('(');
        if (value instanceof Record) {
            for (RecordComponent field : value.getClass().getRecordComponents()) {
                try {
                    describe(field.getAccessor().invoke(value), text);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(e.getMessage(), e);
                }
            }
        } else if (value instanceof List<?> items) {
            for (Object item : items) {
                describe(item, text);
            }
        } else if (value != null) {
            text.append(value.toString().length()).append(':').append(value);
        }
        return text.append(')');
    }

    private static long checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }

    private static void writePayload(DataOutputStream out, FileSet payload) throws IOException {
        Map<String, String> files = new TreeMap<>();
        payload.files().forEach((name, path) -> files.put(name, path.toString()));
        writeMap(out, files);
        out.writeInt(payload.contents().size());
        for (Map.Entry<String, byte[]> content : payload.contents().entrySet()) {
            writeText(out, content.getKey());
            writeBytes(out, content.getValue());
        }
    }

    private static FileSet readPayload(DataInputStream in, PrintedPaths paths) throws IOException {
        Map<String, Path> files = new LinkedHashMap<>();
        for (Map.Entry<String, String> copied : readMap(in).entrySet()) {
            files.put(copied.getKey(), paths.only(copied.getValue()));
        }
        Map<String, byte[]> contents = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            contents.put(readText(in), in.readNBytes(in.readInt()));
        }
        return new FileSet(files, contents);
    }

    private static void writeMap(DataOutputStream out, Map<String, String> map) throws IOException {
        out.writeInt(map.size());
        for (Map.Entry<String, String> entry : map.entrySet()) {
            writeText(out, entry.getKey());
            writeText(out, entry.getValue());
        }
    }

    private static Map<String, String> readMap(DataInputStream in) throws IOException {
        Map<String, String> map = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            map.put(readText(in), readText(in));
        }
        return map;
    }

    private static void writeList(DataOutputStream out, List<String> list) throws IOException {
        out.writeInt(list.size());
        for (String item : list) {
            writeText(out, item);
        }
    }

    private static List<String> readList(DataInputStream in) throws IOException {
        List<String> list = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            list.add(readText(in));
        }
        return list;
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
    }
}
