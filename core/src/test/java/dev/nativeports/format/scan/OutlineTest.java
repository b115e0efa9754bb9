package dev.nativeports.format.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlineTest {
    /** In each text, a tilde ends a line and the part in angle quotes has the two readings. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            true  # struct a { «int|long» x; };
            true  # struct a { int x; «|int y;» };
            true  # typedef struct { char x[«1|(2)»]; } a;
            true  # typedef struct a { struct { «int|long» x; } in; } a_t;
            true  # struct a { «|void (*call)(int);» int x; };
            true  # typedef struct { «|void (*first)(int);» void (*second)(int); } a;
            true  # struct a { char x; int y; } «|__attribute__((packed))»;
            true  # typedef struct «|__attribute__((aligned(16)))» { int y; } a;
            true  # `«|#pragma pack(push, 1)»~struct a { char x; int y; };`
            true  # extern "C" { typedef «float|double» real; }
            true  # «float|double» area(void);
            true  # typedef void (*call)(«int|long»);
            true  # extern int table[«1|2»];
            true  # enum e { A, «|B,» C };
            true  # namespace n { class a { public: «|virtual void f();» int x; }; }
            true  # class a «|: public b» { int x; };
            true  # class a { «float|double» area() const; };
            true  # class a { void f() { } private: «|int guard;» };
            false # struct a { int x; }; «|struct b { int x; }; int more(void);»
            false # enum e { A, B «|, C» };
            false # typedef «void|struct a» handle;
            false # typedef struct a «|{ int x; }» a_t;
            false # «|extern __attribute__((visibility("default"), deprecated("1")))» int f(void);
            false # static inline int f(int x) { «|check(x);» return x; }
            false # class a { public: «|void dump() const; friend class b; static int n;» int x; };
            false # class a { a() : x{1} { check(«1|2»); } int x; };
            false # enum e { A «|__attribute__((unused, deprecated))» = 4, B };
            false # void f(int); «|void f(long);»
            false # typedef struct { int x; } a; «|typedef struct { long x; } b;»
            false # «|_Static_assert(1, "a");» _Static_assert(«2|3», "b");
            """)
    void onlyWhatBothDeclareCanDiffer(boolean differs, String text) {
        Outline one = new Outline(text.replace('~', '\n').replaceAll("«(.*?)[|].*?»", "$1"), List.of());
        Outline other = new Outline(text.replace('~', '\n').replaceAll("«.*?[|](.*?)»", "$1"), List.of());

        assertThat(List.of(one.differsInLayout(other), other.differsInLayout(one)))
                .containsOnly(differs);
    }

    @Test
    void aNumberOfTheCommandLineDiffersFromTheHeadersDefault() {
        Outline usual = new Outline("#define MOST 10\n#define API\n", List.of());

        assertThat(usual.differsInNumbers(new Outline("", List.of(new Definition("MOST", "", "20")))))
                .isTrue();
        assertThat(usual.differsInNumbers(
                        new Outline("#define MOST 10\n#define API extern\n#define MORE 1\n", List.of())))
                .isFalse();
    }
}
