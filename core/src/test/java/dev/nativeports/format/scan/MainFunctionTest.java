package dev.nativeports.format.scan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainFunctionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "int main(void) { return 0; }",
                "int\r\nmain(argc, argv)\r\nint argc; char **argv;\r\n{ }",
                "  extern \"C\" int main (int n, char *(argv[])) {}",
                "extern \"C\" {\nint f(void) { return 0; }\nauto main() -> int {}\n}",
                "#ifdef A\n#ifdef B\n#endif\n#endif\nint main() {}",
                "#if 1\nint main() {}\n#endif",
                "#if 0\nvoid f() {\n#else\nint main() {}\n#endif",
                "#ifdef _WIN32\nint wmain() {\n#elif B\nint main(int n) {\n#else\nint main() {\n#endif\n}",
                "#ifdef A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\n}\nint main() {}",
                "// a /* in a comment\nint main() {}\n/* */",
                "char *s = \"/*\", q = '\"', b = '{';\nint n = 1'000;\nint main() {}\n/* ' */",
                "/*\n#if A\n*/\nint main() {}\n/*\n#endif\n*/"
            })
    void aProgramHasItUnderEveryCondition(String source) {
        assertThat(MainFunction.isAlwaysIn(source)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#ifdef TEST\n#ifdef _WIN32\n#endif\nint main(void) {}\n#endif",
                "#ifdef A\n#if 1\nint main() {}\n#endif\n#else\n#endif",
                "#ifdef LIBRARY\n#else\nint main() {}\n#endif",
                "#if A\nint main() {}\n#elif B\nint main() {}\n#endif",
                "#if 0\nint main() {}\n#endif",
                "#if 1\n#else\nint main() {}\n#endif",
                "#if 0 || A\n#else\nint main() {}\n#endif",
                "# /* test */ ifdef A\n// #endif\n/*\n#endif\n*/\nint main() {}\n#endif",
                "/*\nint main() {}\n*/",
                "// continued \\\nint main() {}",
                "char *s = \"a \\\" \\\nint main() {}\";",
                "auto s = R\"x(\n)\"\nint main() {}\n)x\";",
                "#define PROGRAM \\\nint main() {}",
                "#define main demo_main\nint main() {}",
                "int main(void);\nint f(void) { return\nmain(); }",
                "namespace tool {\nint main() {}\n}\nint Tool::main() {}",
                "int domain(void) {}\nint main_loop(void) {}"
            })
    void aLibrarysFileHasItAtMostSometimes(String source) {
        assertThat(MainFunction.isAlwaysIn(source)).isFalse();
    }
}
