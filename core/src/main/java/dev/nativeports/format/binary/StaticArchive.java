package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A static archive or import library, in the GNU, BSD or Microsoft dialect of {@code ar}. */
record StaticArchive(FileRegion file) implements FormatReader {
    static final String MAGIC = "!<arch>\n";
    private static final int HEADER = 60;
    private static final String IMPORT = "__imp_";

    private record Member(String name, FileRegion bytes) {
        boolean isTable() {
            return name.startsWith("/") || name.startsWith("__.SYMDEF");
        }

        Optional<FormatReader> object() throws IOException {
            return isTable()
                    ? Optional.empty()
                    : FormatReader.of(bytes, "").filter(image -> !(image instanceof StaticArchive));
        }

        Optional<ElfSymbols> elfSymbols() throws IOException {
            return object().orElse(null) instanceof Elf elf
                            && Elf.first(elf.sections(), Elf.SHT_SYMTAB).isPresent()
                    ? Optional.of(new ElfSymbols(elf, Elf.SHT_SYMTAB))
                    : Optional.empty();
        }
    }

    @Override
    public Binary describe() throws IOException {
        List<Member> members = members();
        for (Member member : members) {
            Optional<FormatReader> image = member.object();
            Binary object = image.isPresent()
                    ? image.get().describe()
                    : member.isTable() ? null : Coff.describe(member.bytes());
            if (object != null) {
                String dll = object.format() == Binary.Format.PE ? importedLibrary(members) : null;
                Binary.Kind kind = dll == null ? Binary.Kind.ARCHIVE : Binary.Kind.IMPORT_LIBRARY;
                return Binary.plain(object.format(), object.architecture(), kind, dll);
            }
        }
        return Binary.plain(Binary.Format.NONE, Binary.UNKNOWN, Binary.Kind.ARCHIVE, null);
    }

    @Override
    public Set<String> exportedSymbols() throws IOException {
        List<Member> members = members();
        Set<String> symbols = new HashSet<>();
        if (!members.isEmpty()
                && List.of("/", "/SYM64/").contains(members.get(0).name())) {
            Binary self = describe();
            boolean decorated =
                    self.format() == Binary.Format.PE && self.architecture().equals("x86");
            for (String symbol : index(members.get(0))) {
                String name = symbol.startsWith(IMPORT) ? symbol.substring(IMPORT.length()) : symbol;
                symbols.add(decorated ? name.replaceAll("^_|@[0-9]+$", "") : name);
            }
            return symbols;
        }
        for (Member member : members) {
            Optional<FormatReader> image = member.object();
            if (image.isPresent()) {
                symbols.addAll(image.get().exportedSymbols());
            }
        }
        return symbols;
    }

    @Override
    public Set<String> undefinedSymbols() throws IOException {
        Set<String> symbols = new HashSet<>();
        for (Member member : members()) {
            Optional<ElfSymbols> table = member.elfSymbols();
            if (table.isPresent()) {
                symbols.addAll(table.get().undefined());
            }
        }
        symbols.removeAll(exportedSymbols());
        return symbols;
    }

    @Override
    public List<FileRegion> constants() throws IOException {
        List<FileRegion> regions = new ArrayList<>();
        for (Member member : members()) {
            Optional<FormatReader> image = member.object();
            regions.addAll(image.isPresent() ? image.get().constants() : List.of(member.bytes()));
        }
        return regions;
    }

    @Override
    public Optional<String> fixedAddress(Predicate<String> near) throws IOException {
        Predicate<String> own = near.or(exportedSymbols()::contains);
        for (Member member : members()) {
            Optional<FormatReader> image = member.object();
            Optional<String> relocation = image.isPresent() ? image.get().fixedAddress(own) : Optional.empty();
            if (relocation.isPresent()) {
                return Optional.of(member.name() + " has " + relocation.get());
            }
        }
        return Optional.empty();
    }

    /** Makes every global symbol that its ELF objects define visible outside the library that they are linked into. */
    void reveal() throws IOException {
        Set<String> own = exportedSymbols();
        for (Member member : members()) {
            Optional<ElfSymbols> table = member.elfSymbols();
            if (table.isPresent()) {
                table.get().reveal(own, member.bytes());
            }
        }
    }

    /** The DLL that the archive stands for. A static library that only carries some imports stands for none. */
    private static @Nullable String importedLibrary(List<Member> members) throws IOException {
        String dll = null;
        for (Member member : members) {
            if (!member.isTable()) {
                Optional<String> imported = Coff.importedFrom(member.bytes());
                if (imported.isEmpty()) {
                    return null;
                }
                if (dll == null && !imported.get().isEmpty()) {
                    dll = imported.get();
                }
            }
        }
        return dll;
    }

    private static List<String> index(Member table) throws IOException {
        int word = table.name().equals("/") ? 4 : 8;
        ByteBuffer bytes = table.bytes().read(0, table.bytes().size(), ByteOrder.BIG_ENDIAN);
        long count = word == 4 ? bytes.getInt(0) : bytes.getLong(0);
        if (count < 0 || count >= bytes.limit() / word) {
            throw new MalformedBinaryException("its index claims " + count + " symbols");
        }
        int start = (int) (count + 1) * word;
        String names = new String(FileRegion.bytes(bytes, start, bytes.limit() - start), StandardCharsets.UTF_8);
        return Arrays.stream(names.split("\0", -1)).limit(count).toList();
    }

    private List<Member> members() throws IOException {
        List<Member> members = new ArrayList<>();
        String longNames = "";
        for (long at = MAGIC.length(); at < file.size(); ) {
            String header = file.text(at, HEADER);
            if (header.length() < HEADER || !header.endsWith("`\n")) {
                throw new MalformedBinaryException("a member's header is damaged");
            }
            FileRegion bytes = file.part(at + HEADER, number(header.substring(48, 58)));
            at += HEADER + bytes.size() + bytes.size() % 2;
            String name = header.substring(0, 16).strip();
            if (name.equals("//")) {
                longNames = bytes.text(0, Integer.MAX_VALUE);
            } else if (name.startsWith("#1/")) {
                int length = (int) Math.min(number(name.substring(3)), 4096);
                name = bytes.text(0, length).replace("\0", "");
                bytes = bytes.part(length, bytes.size() - length);
            } else if (name.length() > 1 && name.charAt(0) == '/' && Character.isDigit(name.charAt(1))) {
                int start = (int) Math.min(number(name.substring(1)), longNames.length());
                name = longNames.substring(start, Math.min(longNames.length(), start + 256))
                        .split("/?[\n\0]", 2)[0];
                name = name.substring(name.lastIndexOf('/') + 1);
            } else if (!name.startsWith("/") && name.endsWith("/")) {
                name = name.substring(0, name.length() - 1);
            }
            members.add(new Member(name, bytes));
        }
        return members;
    }

    private static long number(String field) throws MalformedBinaryException {
        try {
            return Long.parseUnsignedLong(field.strip());
        } catch (NumberFormatException e) {
            throw new MalformedBinaryException("a member's header has '" + field.strip() + "' for a number");
        }
    }
}
