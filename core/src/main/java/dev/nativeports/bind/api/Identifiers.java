package dev.nativeports.bind.api;

import dev.nativeports.format.WordLists;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** C names as Java names. One that Java, JavaCPP or the generated code already uses gets an underscore in front. */
public final class Identifiers {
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

    static String type(String name) {
        return avoid(name, TYPES);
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
