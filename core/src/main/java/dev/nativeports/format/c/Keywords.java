package dev.nativeports.format.c;

import dev.nativeports.format.WordLists;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The keywords of C and of its GNU, Clang and Microsoft dialects. */
final class Keywords {
    static final Set<String> CONST = WordLists.setOf("const __const __const__");
    static final Set<String> STORAGE =
            WordLists.setOf("typedef extern static inline __inline __inline__ __forceinline");
    static final Set<String> TAGS = WordLists.setOf("struct union enum");
    static final Set<String> TYPEOF =
            WordLists.setOf("typeof __typeof __typeof__ typeof_unqual __typeof_unqual __typeof_unqual__");
    static final Set<String> ASM = WordLists.setOf("asm __asm __asm__");

    /** Each is followed by brackets. */
    static final Set<String> ATTRIBUTES =
            WordLists.setOf("__attribute__ __attribute __declspec _Alignas alignas __pragma _Pragma");

    /** They change nothing that a binding needs. */
    private static final Set<String> HARMLESS = WordLists.setOf("""
            volatile __volatile __volatile__ restrict __restrict __restrict__ register auto _Noreturn __extension__
            _Nullable _Nullable_result _Nonnull _Null_unspecified __cdecl _cdecl __ptr64 __unaligned __w64
            __private_extern__""");

    private static final Set<String> THREAD = WordLists.setOf("_Thread_local __thread");

    /** Each means the attribute that has its name without the underscores. */
    private static final Set<String> CONVENTIONS = WordLists.setOf(
            "__stdcall _stdcall __fastcall _fastcall __thiscall __vectorcall __regcall __pascal __clrcall");

    /** A pointer with one is no plain address. */
    private static final Set<String> UNSUPPORTED =
            WordLists.setOf("__ptr32 __sptr __uptr __seg_fs __seg_gs __capability __ptrauth __based __funcref");

    /** Each is followed by a width in brackets. */
    static final Set<String> BIT_INTEGERS = WordLists.setOf("_BitInt _ExtInt");

    private static final Set<String> SPECIAL = WordLists.setOf("""
            _Complex __complex__ __complex __int128 __int128_t __uint128_t __float128 __float80 __ibm128 __ieee128 __fp16
            __bf16 _Float16 _Float32 _Float64 _Float128 _Float32x _Float64x _Decimal32 _Decimal64 _Decimal128
            _Float128x _Decimal64x _Imaginary _Accum _Fract _Sat __mfp8""");

    private static final Set<String> BASIC = WordLists.setOf("""
            void _Bool char short int long float double signed __signed __signed__ unsigned __int8 __int16 __int32 __int64""");

    private Keywords() {}

    static boolean isArithmetic(String word) {
        return BASIC.contains(word) || SPECIAL.contains(word);
    }

    static boolean startsType(String word) {
        return Stream.of(BASIC, SPECIAL, CONST, TAGS, TYPEOF, BIT_INTEGERS).anyMatch(set -> set.contains(word))
                || isQualifier(word);
    }

    /** Whether the word may stand among a type's words or after a star, and is no {@code const}. */
    static boolean isQualifier(String word) {
        return word.equals(Attributes.ATOMIC)
                || Stream.of(HARMLESS, THREAD, CONVENTIONS, UNSUPPORTED).anyMatch(set -> set.contains(word));
    }

    /** Notes what a qualifier means. */
    static void qualify(String word, Attributes attributes) {
        if (UNSUPPORTED.contains(word)) {
            throw SyntaxException.unsupported(word);
        } else if (THREAD.contains(word)) {
            attributes.add(Attributes.THREAD);
        } else if (Nullness.ofQualifier(word) != Nullness.UNKNOWN) {
            attributes.nullness(Nullness.ofQualifier(word));
        } else if (!HARMLESS.contains(word)) {
            attributes.add(CONVENTIONS.contains(word) ? word.replace("_", "") : word);
        }
    }

    /** The type that words such as {@code unsigned long int} make. */
    static CType arithmetic(List<String> words) {
        if (words.stream().anyMatch(word -> !BASIC.contains(word))) {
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
}
