package dev.nativeports.bind.api;

import dev.nativeports.format.WordLists;
import dev.nativeports.store.Hashes;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** C names as Java names. One that Java, JavaCPP or the generated code already uses gets an underscore in front. */
public final class Identifiers {
    /** The runtime's linker looks up no longer name. */
    private static final int LONGEST = 8000;

    public static final String TOO_LONG = "its name has more than " + LONGEST + " bytes";

    /** A file's name has 255 bytes. The rest is for what stands around a class's name there, also while it is written. */
    private static final int LONGEST_CLASSES = 200;

    private static final int KEPT_CHARACTERS = 32;

    private static final Set<String> TYPES = WordLists.setOf("""
            var record yield sealed permits nativeports Object String Double Deprecated Override SuppressWarnings Jni Struct
            Callback Marshal Varargs Pointer BoolPointer BytePointer ShortPointer IntPointer LongPointer CLongPointer
            SizeTPointer FloatPointer DoublePointer PointerPointer Deallocator ReferenceCounter NativeDeallocator
            CustomDeallocator CheckedCallback CheckedPointers CheckedStruct FormatCheck LentArguments OutSlot""");

    private static final Set<String> QUALIFIERS = WordLists.setOf(
            "nativeports Jni Struct Callback Marshal Double CheckedPointers FormatCheck LentArguments OutSlot");
    private static final Set<String> METHODS =
            WordLists.setOf("clone equals finalize getClass hashCode notify notifyAll toString wait");
    private static final Set<String> ACCESSORS = WordLists.setOf("""
            address position limit capacity close deallocate deallocator fill put zero isNull setNull sizeof offsetof
            asBuffer asByteBuffer getPointer retainReference releaseReference referenceCount offsetAddress maxBytes totalBytes
            totalCount maxPhysicalBytes physicalBytes formatBytes trimMemory malloc""");

    private Identifiers() {}

    public static String type(String name) {
        return avoid(name, TYPES);
    }

    public static boolean isTooLong(String name) {
        return bytes(name) > LONGEST;
    }

    /** A name for a class nested in {@code outer}, which is its own unless no file could have that. */
    public static String fitted(String name, String outer) {
        if (bytes(outer) + bytes(name) <= LONGEST_CLASSES || name.length() <= 2 * KEPT_CHARACTERS) {
            return name;
        }
        return name.substring(0, KEPT_CHARACTERS) + "_" + Hashes.sha256(name).substring(0, 8);
    }

    private static int bytes(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length;
    }

    /** A field or a parameter. */
    public static String variable(String name) {
        return avoid(name, QUALIFIERS);
    }

    public static String method(String name) {
        return avoid(name, METHODS);
    }

    /** A struct's getter and setter. {@code Pointer.free(Pointer)} is in the way only of a plain pointer's setter. */
    public static String accessor(String name, String javaType) {
        return name.equals("free") && javaType.equals("Pointer") ? "_free" : avoid(method(name), ACCESSORS);
    }

    private static String avoid(String name, Set<String> taken) {
        return taken.contains(name) || SourceVersion.isKeyword(name) ? "_" + name : name;
    }
}
