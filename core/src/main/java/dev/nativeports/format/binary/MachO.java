package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A little-endian Mach-O file, which is every one that macOS runs today. */
final class MachO implements FormatReader {
    static final int FAT = 0xcafebabe;
    private static final int FAT_64 = 0xcafebabf;
    private static final int MAGIC_64 = 0xfeedfacf;
    private static final int LC_SYMTAB = 2;
    static final int LC_LOAD_DYLIB = 0xc;
    static final int LC_ID_DYLIB = 0xd;
    static final int LC_SEGMENT_64 = 0x19;
    private static final int LC_UUID = 0x1b;
    static final int LC_CODE_SIGNATURE = 0x1d;
    private static final int LC_VERSION_MIN_MACOSX = 0x24;
    private static final int LC_BUILD_VERSION = 0x32;
    private static final int PLATFORM_MACOS = 1;
    static final int LC_RPATH = 0x8000001c;
    static final int LC_REEXPORT_DYLIB = 0x8000001f;
    private static final int LC_DYLD_INFO_ONLY = 0x80000022;

    /** The opcode that names the symbol to bind, and that name. */
    private static final Pattern BOUND_NAME = Pattern.compile("\\x40_([\\w$.]+)\\x00");

    /** The plain, weak, re-exported, lazy and upward ways to name a library. */
    private static final Set<Integer> DYLIB_COMMANDS =
            Set.of(LC_LOAD_DYLIB, 0x80000018, LC_REEXPORT_DYLIB, 0x20, 0x80000023);

    private static final int N_WEAK_REF = 0x40;
    private static final int N_WEAK_DEF = 0x80;
    private static final int N_PEXT = 0x10;
    private static final int N_EXT = 0x01;
    private static final int N_TYPE = 0x0e;
    private static final int N_STAB_OR_PRIVATE = 0xf0;

    /** Java's class files begin as universal files do, but have a larger number where these count their slices. */
    private static final int MOST_SLICES = 30;

    private final FileRegion file;
    private final ByteBuffer header;
    private final boolean wide;
    private final List<ByteBuffer> commands = new ArrayList<>();

    record Slice(int cpu, int model, long offset, long size) {}

    private record Symbol(String name, boolean defined, int description) {}

    MachO(FileRegion file) throws IOException {
        this.file = file;
        header = file.read(0, 28);
        wide = header.getInt(0) == MAGIC_64;
        ByteBuffer all = file.read(wide ? 32 : 28, unsigned(header, 20));
        for (int at = 0; at + 8 <= all.limit() && commands.size() < header.getInt(16); ) {
            int size = all.getInt(at + 4);
            if (size < 8 || size > all.limit() - at) {
                throw new MalformedBinaryException("a load command claims " + size + " bytes");
            }
            commands.add(ByteBuffer.wrap(FileRegion.bytes(all, at, size)).order(ByteOrder.LITTLE_ENDIAN));
            at += size;
        }
    }

    static boolean begins(String magic) {
        return magic.startsWith("\317\372\355\376") || magic.startsWith("\316\372\355\376");
    }

    /** Of a universal file, the slice for an architecture, or else the first. Any other file is its own slice. */
    static FileRegion slice(FileRegion file, String architecture) throws IOException {
        List<Slice> slices = slices(file);
        if (slices.isEmpty()) {
            return file;
        }
        Slice chosen = slices.stream()
                .filter(slice -> architecture(slice.cpu()).equals(architecture))
                .findFirst()
                .orElse(slices.get(0));
        return file.part(chosen.offset(), chosen.size());
    }

    /** None unless the file is universal. */
    static List<Slice> slices(FileRegion file) throws IOException {
        if (file.size() < 8) {
            return List.of();
        }
        ByteBuffer start = file.read(0, 8, ByteOrder.BIG_ENDIAN);
        int count = start.getInt(4);
        boolean wide = start.getInt(0) == FAT_64;
        if ((!wide && start.getInt(0) != FAT) || count < 1 || count > MOST_SLICES) {
            return List.of();
        }
        int size = wide ? 32 : 20;
        ByteBuffer table = file.read(8, (long) count * size, ByteOrder.BIG_ENDIAN);
        List<Slice> slices = new ArrayList<>();
        for (int at = 0; at < table.limit(); at += size) {
            slices.add(new Slice(
                    table.getInt(at),
                    table.getInt(at + 4),
                    wide ? table.getLong(at + 8) : unsigned(table, at + 8),
                    wide ? table.getLong(at + 16) : unsigned(table, at + 12)));
        }
        return slices;
    }

    @Override
    public Binary describe() throws IOException {
        Binary.Kind kind = switch (header.getInt(12)) {
            case 1 -> Binary.Kind.OBJECT;
            case 6, 8 -> Binary.Kind.SHARED;
            default -> Binary.Kind.EXECUTABLE;
        };
        List<String> needed = names(LC_LOAD_DYLIB);
        needed.addAll(names(LC_REEXPORT_DYLIB));
        return new Binary(
                Binary.Format.MACH_O,
                architecture(header.getInt(4)),
                kind,
                names(LC_ID_DYLIB).stream().findFirst().orElse(null),
                List.copyOf(needed),
                List.copyOf(names(LC_RPATH)),
                Map.of(),
                List.of(),
                commands(LC_UUID).stream()
                        .map(command -> HexFormat.of().formatHex(FileRegion.bytes(command, 8, 16)))
                        .findFirst()
                        .orElse(null));
    }

    @Override
    public Set<String> exportedSymbols() throws IOException {
        Set<String> exported = new HashSet<>();
        for (Symbol symbol : externalSymbols()) {
            if (symbol.defined()) {
                exported.add(symbol.name());
            }
        }
        return exported;
    }

    /** Each symbol names its library by that one's place among the load commands. */
    @Override
    public List<Import> imports() throws IOException {
        List<ByteBuffer> libraries = commands.stream()
                .filter(command -> DYLIB_COMMANDS.contains(command.getInt(0)))
                .toList();
        Set<String> lazy = lazySymbols();
        List<Import> imports = new ArrayList<>();
        for (Symbol symbol : externalSymbols()) {
            int ordinal = symbol.description() >> 8;
            if (!symbol.defined() && (symbol.description() & N_WEAK_REF) == 0) {
                boolean named = ordinal > 0 && ordinal <= libraries.size();
                imports.add(new Import(
                        symbol.name(), named ? name(libraries.get(ordinal - 1)) : null, !lazy.contains(symbol.name())));
            }
        }
        return imports;
    }

    /** Those that are looked up at their first call. A file with chained fixups has none. */
    private Set<String> lazySymbols() throws IOException {
        Set<String> lazy = new HashSet<>();
        for (ByteBuffer command : commands(LC_DYLD_INFO_ONLY)) {
            String opcodes = file.text(unsigned(command, 32), command.getInt(36));
            BOUND_NAME.matcher(opcodes).results().forEach(found -> lazy.add(found.group(1)));
        }
        return lazy;
    }

    @Override
    public List<String> reexported() throws IOException {
        return names(LC_REEXPORT_DYLIB);
    }

    /** Hides an object's definitions, but for those that are {@code kept} and the mergeable ones that are {@code shared}. */
    void hide(Predicate<String> kept, Predicate<String> shared) throws IOException {
        int size = wide ? 16 : 12;
        for (ByteBuffer command : commands(LC_SYMTAB)) {
            ByteBuffer symbols = file.read(unsigned(command, 8), unsigned(command, 12) * size);
            ByteBuffer names = file.read(unsigned(command, 16), unsigned(command, 20));
            for (int at = 0; at < symbols.limit(); at += size) {
                int type = symbols.get(at + 4);
                if ((type & (N_STAB_OR_PRIVATE | N_EXT)) == N_EXT && (type & N_TYPE) != 0) {
                    String name = FileRegion.string(names, symbols.getInt(at)).replaceFirst("^_", "");
                    if (!kept.test(name) && !((symbols.getShort(at + 6) & N_WEAK_DEF) != 0 && shared.test(name))) {
                        symbols.put(at + 4, (byte) (type | N_PEXT));
                    }
                }
            }
            file.write(unsigned(command, 8), symbols);
        }
    }

    private List<Symbol> externalSymbols() throws IOException {
        List<Symbol> external = new ArrayList<>();
        int size = wide ? 16 : 12;
        for (ByteBuffer command : commands(LC_SYMTAB)) {
            ByteBuffer symbols = file.read(unsigned(command, 8), unsigned(command, 12) * size);
            ByteBuffer names = file.read(unsigned(command, 16), unsigned(command, 20));
            for (int at = 0; at < symbols.limit(); at += size) {
                int type = symbols.get(at + 4);
                if ((type & (N_STAB_OR_PRIVATE | N_EXT)) == N_EXT) {
                    String name = FileRegion.string(names, symbols.getInt(at));
                    external.add(new Symbol(
                            name.startsWith("_") ? name.substring(1) : name,
                            (type & N_TYPE) != 0,
                            Short.toUnsignedInt(symbols.getShort(at + 6))));
                }
            }
        }
        return external;
    }

    @Override
    public Optional<String> oldestMacOs() {
        return Stream.concat(
                        commands(LC_BUILD_VERSION).stream()
                                .filter(command -> command.getInt(8) == PLATFORM_MACOS)
                                .map(command -> command.getInt(12)),
                        commands(LC_VERSION_MIN_MACOSX).stream().map(command -> command.getInt(8)))
                .findFirst()
                .map(version -> (version >>> 16) + "." + ((version >> 8) & 0xff));
    }

    @Override
    public List<FileRegion> constants() throws IOException {
        Optional<ByteBuffer> text = segment("__TEXT");
        return List.of(
                text.isEmpty()
                        ? file
                        : file.part(text.get().getLong(40), text.get().getLong(48)));
    }

    /** The command that loads a 64-bit segment. */
    Optional<ByteBuffer> segment(String name) throws MalformedBinaryException {
        for (ByteBuffer segment : commands(LC_SEGMENT_64)) {
            if (FileRegion.string(segment, 8).equals(name)) {
                return Optional.of(segment);
            }
        }
        return Optional.empty();
    }

    List<ByteBuffer> commands() {
        return List.copyOf(commands);
    }

    /** The library or folder that a command names. */
    static String name(ByteBuffer command) throws MalformedBinaryException {
        return FileRegion.string(command, command.getInt(8));
    }

    static long unsigned(ByteBuffer bytes, int at) {
        return Integer.toUnsignedLong(bytes.getInt(at));
    }

    private static String architecture(int cpu) {
        return switch (cpu) {
            case 7 -> "x86";
            case 12 -> "arm";
            case 0x01000007 -> "x64";
            case 0x0100000c -> "arm64";
            default -> "Mach-O processor " + cpu;
        };
    }

    List<ByteBuffer> commands(int type) {
        return commands.stream().filter(command -> command.getInt(0) == type).toList();
    }

    private List<String> names(int type) throws MalformedBinaryException {
        List<String> names = new ArrayList<>();
        for (ByteBuffer command : commands(type)) {
            names.add(name(command));
        }
        return names;
    }
}
