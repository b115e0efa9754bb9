package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.Measurements;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.platform.Triplet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules that map C types to Java types. They are JavaCPP's wherever it has one. */
final class TypeMapper {
    private static final Pattern SIZE = Pattern.compile("_*(s?size|ptrdiff|u?intptr)_t");
    private static final Pattern LENGTH = Pattern.compile("_*size_t");
    private static final Pattern SIXTY_FOUR = Pattern.compile("_*u?int(_least|_fast)?64_t|__[us]64");

    private final TypeCatalog catalog;
    private final Measurements measurements;
    private final AbiValue address;

    /** Where the caller need not widen a 32-bit argument, signed and unsigned ones can share a JNI function. */
    private final AbiValue unsignedInt;

    private final boolean topBitConstants;

    /** With {@code topBitConstants}, a program can name an unsigned 32-bit constant that Java holds as a negative number. */
    TypeMapper(InterfaceAnalysis analysis, Triplet triplet, boolean topBitConstants) {
        this.topBitConstants = topBitConstants;
        catalog = analysis.catalog();
        measurements = analysis.measurements();
        address = measurements.pointerBytes() == Long.BYTES ? AbiValue.INT64 : AbiValue.NARROW_UNSIGNED_LONG;
        unsignedInt = List.of("x64", "arm64").contains(triplet.architecture()) ? AbiValue.INT32 : AbiValue.UINT32;
    }

    AbiValue address() {
        return address;
    }

    /** The type of a parameter, a result, or a member that is not an array. */
    JavaType map(CType declared) {
        if (declared.isVaList()) {
            return basic("Pointer");
        }
        CType type = declared.decayed();
        CType plain = type.resolved();
        if (plain instanceof CType.Pointer pointer) {
            return pointer(type, pointer.target());
        } else if (plain instanceof Aggregate aggregate) {
            String base = catalog.classOf(aggregate)
                    .filter(name -> aggregate.isComplete())
                    .orElseThrow(() ->
                            new UnbindableException("it passes a struct by value that the headers do not define"));
            requireSize(aggregate);
            // A typedef's attribute, such as transparent_union, may change how it is passed.
            String cName = type.typedefMarks().isEmpty()
                    ? plain.declare("")
                    : type.typedefs().get(0).name();
            return new JavaType(JavaType.Kind.STRUCT_VALUE, address, alias(type).orElse(base), base, cName);
        } else if (plain instanceof CType.Special special) {
            requireSize(special);
            return new JavaType(JavaType.Kind.BYTES_VALUE, address, "BytePointer", "Pointer", special.spelling());
        }
        AbiValue abi = abi(type);
        boolean unsigned = plain instanceof CType.Basic basic
                ? basic.name().startsWith("UNSIGNED")
                : abi == AbiValue.INT64 && !isSigned(type);
        return number(type, abi, unsigned);
    }

    private Measurements.Size requireSize(CType type) {
        return measurements.size(type).orElseThrow(() -> new UnbindableException(measurements.whySizeless(type)));
    }

    private JavaType number(CType type, AbiValue abi, boolean unsigned) {
        if (unsigned && topBitConstants && abi == AbiValue.INT64) {
            return JavaType.number(isNamed(type, LENGTH) ? JavaType.Kind.WIDE_SIZE : JavaType.Kind.WIDE_UNSIGNED, abi);
        }
        return JavaType.number(abi, unsigned);
    }

    /** The Java expression that allocates a value of this type. */
    String allocate(JavaType value, PlatformNumbers numbers) {
        if (value.kind() == JavaType.Kind.STRUCT_VALUE) {
            return "new " + value.name() + "()";
        }
        return "new BytePointer(" + bytesOf(value, numbers) + ")";
    }

    /** The expression for the size of a value that Java has only as bytes. */
    String bytesOf(JavaType value, PlatformNumbers numbers) {
        return numbers.of(
                "size of " + value.cName(),
                requireSize(new CType.Special(value.cName())).bytes());
    }

    /** A number as it lies in {@code bytes} of memory, which for an enum only its member's size can tell. */
    JavaType stored(CType type, long bytes) {
        return type.resolved() instanceof Enumeration && bytes > 0
                ? number(type, enumeration(type, bytes), bytes == Long.BYTES && !isSigned(type))
                : map(type);
    }

    /** As {@link JavaType#signature}, for whatever can lie in memory. */
    String signature(CType type, long bytes) {
        CType plain = type.resolved();
        if (plain instanceof CType.Array) {
            return map(type).name() + "[]";
        }
        boolean untyped =
                plain instanceof CType.Special || (plain instanceof Aggregate aggregate && !aggregate.isComplete());
        return untyped ? "bytes" : stored(type, bytes).signature();
    }

    private JavaType pointer(CType type, CType target) {
        CType element = target;
        while (element.resolved() instanceof CType.Array array) {
            element = array.element();
        }
        CType plain = element.resolved();
        Optional<String> named = catalog.classOf(plain);
        if (named.isPresent() && plain instanceof Aggregate aggregate) {
            String name = alias(type).or(() -> alias(target)).orElse(named.get());
            // The system's structs come in many guises, and every port has classes of its own for them.
            String accepted = catalog.isSystem(aggregate) ? "Pointer" : named.get();
            return new JavaType(JavaType.Kind.STRUCT_POINTER, address, name, accepted, "");
        } else if (named.isPresent()) {
            String accepted = catalog.baseOf(named.get()).orElse(named.get());
            return new JavaType(JavaType.Kind.FUNCTION_POINTER, address, named.get(), accepted, "");
        } else if (plain instanceof CType.Pointer) {
            return pointers(element);
        } else if (plain == CType.Basic.CHAR && element.isConst()) {
            return basic("BytePointer", new JavaType.Shortcut(JavaType.Family.TEXT, "String", true), bytes(true));
        } else if (plain == CType.Basic.VOID) {
            String takes =
                    "a Pointer, a ByteBuffer" + (element.isConst() ? ", a String" : "") + " or an array of numbers";
            JavaType.Loose loose = JavaType.Loose.memory("memory", "", element.isConst(), true, takes);
            return catalog.handles()
                    .of(type)
                    .map(handle -> new JavaType(
                            JavaType.Kind.STRUCT_POINTER, address, handle.name(), "Pointer", "", null, loose))
                    .orElseGet(() -> basic("Pointer", null, loose));
        }
        return plain instanceof CType.Basic || plain instanceof Enumeration ? numbers(element) : basic("Pointer");
    }

    private JavaType pointers(CType element) {
        String inner = map(element).accepted();
        if (inner.equals("PointerPointer")) {
            return basic(inner);
        }
        boolean texts = ((CType.Pointer) element.resolved()).target().resolved() == CType.Basic.CHAR;
        return basic(
                "PointerPointer",
                new JavaType.Shortcut(JavaType.Family.OUT, inner, false),
                texts
                        ? new JavaType.Loose(
                                "texts",
                                "",
                                true,
                                "a String[], a PointerPointer or a BytePointer",
                                Natives.Pin.NONE,
                                Optional.empty())
                        : new JavaType.Loose(
                                "pointers",
                                "",
                                false,
                                "a PointerPointer or a " + inner,
                                Natives.Pin.NONE,
                                Optional.of(inner)));
    }

    private static JavaType.Loose bytes(boolean constant) {
        String takes = "a Pointer, a ByteBuffer" + (constant ? ", a String" : "") + " or a byte[]";
        return JavaType.Loose.memory("bytes", "", constant, true, takes);
    }

    private JavaType numbers(CType element) {
        AbiValue abi = switch (abi(element)) {
            case ENUM8 -> AbiValue.UINT8;
            case ENUM16 -> AbiValue.UINT16;
            default -> abi(element);
        };
        boolean cLong = element.resolved() == CType.Basic.LONG || element.resolved() == CType.Basic.UNSIGNED_LONG;
        if (isNamed(element, SIZE)) {
            return basic("SizeTPointer");
        } else if (cLong && !(abi == AbiValue.INT64 && isNamed(element, SIXTY_FOUR))) {
            return basic("CLongPointer");
        } else if (abi == AbiValue.LONG_DOUBLE || abi == AbiValue.BOOL) {
            return basic(abi == AbiValue.BOOL ? "BoolPointer" : "Pointer");
        }
        String name = Character.toUpperCase(abi.java.charAt(0)) + abi.java.substring(1) + "Pointer";
        String array = abi.java + "[]";
        boolean constant = element.isConst();
        String arguments = ", " + name + ".class, " + array + ".class";
        return basic(
                name,
                new JavaType.Shortcut(JavaType.Family.ARRAY, array, constant),
                abi.java.equals("byte")
                        ? bytes(constant)
                        : JavaType.Loose.memory("numbers", arguments, constant, false, name + " or " + array));
    }

    private JavaType basic(String name) {
        return new JavaType(JavaType.Kind.POINTER, address, name, name, "");
    }

    private JavaType basic(String name, JavaType.@Nullable Shortcut shortcut, JavaType.Loose loose) {
        return new JavaType(JavaType.Kind.POINTER, address, name, name, "", shortcut, loose);
    }

    private Optional<String> alias(CType type) {
        return type.typedefs().stream()
                .flatMap(typedef -> catalog.classOf(typedef).stream())
                .findFirst();
    }

    private static boolean isNamed(CType type, Pattern names) {
        return type.typedefs().stream()
                .anyMatch(typedef -> names.matcher(typedef.name()).matches());
    }

    private AbiValue abi(CType type) {
        if (!(type.resolved() instanceof CType.Basic basic)) {
            return enumeration(
                    type,
                    measurements
                            .size(type.resolved())
                            .map(Measurements.Size::bytes)
                            .orElse(Integer.BYTES));
        }
        boolean wide = measurements.longBytes() == Long.BYTES;
        return switch (basic) {
            case VOID -> AbiValue.VOID;
            case BOOL -> AbiValue.BOOL;
            case CHAR -> AbiValue.CHAR;
            case SIGNED_CHAR -> AbiValue.INT8;
            case UNSIGNED_CHAR -> AbiValue.UINT8;
            case SHORT -> AbiValue.INT16;
            case UNSIGNED_SHORT -> AbiValue.UINT16;
            case INT -> isNamed(type, SIZE) ? AbiValue.NARROW_LONG : AbiValue.INT32;
            case UNSIGNED_INT -> isNamed(type, SIZE) ? AbiValue.NARROW_UNSIGNED_LONG : unsignedInt;
            case LONG -> wide ? AbiValue.INT64 : AbiValue.NARROW_LONG;
            case UNSIGNED_LONG -> wide ? AbiValue.INT64 : AbiValue.NARROW_UNSIGNED_LONG;
            case LONG_LONG, UNSIGNED_LONG_LONG -> AbiValue.INT64;
            case FLOAT -> AbiValue.FLOAT;
            case DOUBLE -> AbiValue.DOUBLE;
            case LONG_DOUBLE -> AbiValue.LONG_DOUBLE;
        };
    }

    /** Clang's code relies on the caller to extend a narrow argument with the right sign. */
    private AbiValue enumeration(CType type, long bytes) {
        if (bytes > Long.BYTES) {
            throw new UnbindableException("it uses an enum of " + bytes + " bytes, for which Java has no integer");
        } else if (bytes >= Integer.BYTES) {
            return bytes == Long.BYTES ? AbiValue.INT64 : AbiValue.INT32;
        } else if (isSigned(type)) {
            return bytes == 1 ? AbiValue.INT8 : AbiValue.INT16;
        }
        return bytes == 1 ? AbiValue.ENUM8 : AbiValue.ENUM16;
    }

    private boolean isSigned(CType enumeration) {
        return measurements
                .size(enumeration.resolved())
                .filter(Measurements.Size::signed)
                .isPresent();
    }
}
