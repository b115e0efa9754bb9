package dev.nativeports.format.c;

import dev.nativeports.format.WordLists;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The keywords of C and of its GNU, Clang and Microsoft dialects. */
final class Keywords {
    static final Set<String> CONST = WordLists.setOf("const __const __const__");
    static final Set<String> STORAGE =
            WordLists.setOf("typedef extern static inline __inline __inline__ __forceinline");
    static final Set<String> TAGS = WordLists.setOf("struct union enum");
    static final Set<String> TYPEOF = WordLists.setOf("typeof __typeof __typeof__");
    static final Set<String> ASM = WordLists.setOf("asm __asm __asm__");

    /** Each is followed by brackets. */
    static final Set<String> ATTRIBUTES =
            WordLists.setOf("__attribute__ __attribute __declspec _Alignas __pragma _Pragma");

    /** They change nothing that a binding needs. */
    static final Set<String> IGNORED = WordLists.setOf("""
            volatile __volatile __volatile__ restrict __restrict __restrict__ register auto _Noreturn __extension__
            _Thread_local __thread _Atomic _Nullable _Nonnull _Null_unspecified __cdecl _cdecl __stdcall __fastcall
            __vectorcall __ptr32 __ptr64 __unaligned __w64""");

    private static final Set<String> SPECIAL = WordLists.setOf("""
            _Complex __complex__ __complex __int128 __int128_t __uint128_t __float128 __float80 __ibm128 __ieee128 __fp16
            __bf16 _Float16 _Float32 _Float64 _Float128 _Float32x _Float64x _Decimal32 _Decimal64 _Decimal128""");

    private static final Set<String> BASIC = WordLists.setOf("""
            void _Bool char short int long float double signed __signed __signed__ unsigned __int8 __int16 __int32 __int64""");

    private Keywords() {}

    static boolean isArithmetic(String word) {
        return BASIC.contains(word) || SPECIAL.contains(word);
    }

    static boolean startsType(String word) {
        return Stream.of(BASIC, SPECIAL, CONST, TAGS, TYPEOF, IGNORED).anyMatch(set -> set.contains(word));
    }

    /** The type that words such as {@code unsigned long int} make. */
    static CType arithmetic(List<String> words) {
        if (words.stream().anyMatch(SPECIAL::contains)) {
            return new CType.Special(String.join(" ", words));
        }
        boolean unsigned = words.contains("unsigned");
        int longs = Collections.frequency(words, "long");
        if (words.contains("void")) {
            return CType.Basic.VOID;
        } else if (words.contains("_Bool")) {
            return CType.Basic.BOOL;
        } else if (words.contains("float")) {
            return CType.Basic.FLOAT;
        } else if (words.contains("double")) {
            return longs > 0 ? CType.Basic.LONG_DOUBLE : CType.Basic.DOUBLE;
        } else if (words.contains("char") || words.contains("__int8")) {
            return unsigned ? CType.Basic.UNSIGNED_CHAR : words.size() > 1 ? CType.Basic.SIGNED_CHAR : CType.Basic.CHAR;
        } else if (words.contains("short") || words.contains("__int16")) {
            return unsigned ? CType.Basic.UNSIGNED_SHORT : CType.Basic.SHORT;
        } else if (longs > 1 || words.contains("__int64")) {
            return unsigned ? CType.Basic.UNSIGNED_LONG_LONG : CType.Basic.LONG_LONG;
        } else if (longs == 1) {
            return unsigned ? CType.Basic.UNSIGNED_LONG : CType.Basic.LONG;
        }
        return unsigned ? CType.Basic.UNSIGNED_INT : CType.Basic.INT;
    }

    /** A type as GCC's attributes resize it, or empty for a vector or a mode that Java lacks. */
    static Optional<CType> resized(CType type, Set<String> attributes) {
        if (attributes.contains("vector_size") || attributes.contains("ext_vector_type")) {
            return Optional.empty();
        } else if (!attributes.contains("mode")) {
            return Optional.of(type);
        }
        String sign = type.resolved().declare("").startsWith("unsigned") ? "unsigned" : "signed";
        return Map.of("QI", "char", "HI", "short", "SI", "int", "DI", "__int64", "word", "long", "pointer", "long")
                .entrySet()
                .stream()
                .filter(mode -> attributes.contains(mode.getKey()))
                .findAny()
                .map(mode -> arithmetic(List.of(sign, mode.getValue())));
    }
}
