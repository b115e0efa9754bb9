package dev.nativeports.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.testing.Workspace;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DerivedRequestsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pkgconfig:libzstd            | libzstd         | pkgconfig:libzstd         |     | false
            pkgConfig: gtk+-3.0.pc >=3.2 | gtk-3-0         | pkgconfig:gtk+-3.0        | 3.2 | false
            pkgconfig:SDL2_ttf?          | sdl2-ttf        | pkgconfig:SDL2_ttf        |     | true
            conda:libgit2>=1.8?          | libgit2         | conda:libgit2             | 1.8 | true
            apt:libqrencode-dev          | libqrencode-dev | apt:libqrencode-dev       |     | false
            folder:src/main/c/           | c               | folder:src/main/c/        |     | false
            folder:~/code/My  Lib (2)    | my-lib-2        | folder:~/code/My  Lib (2) |     | false
            folder:C:\\code\\geo     | geo             | folder:C:\\code\\geo  |     | false
            """)
    void aFormNamesItsPort(String text, String name, String from, String minimum, boolean optional) {
        Request request = Requests.parse(text);

        assertThat(request.name()).isEqualTo(name);
        assertThat(request.from()).hasToString(from);
        assertThat(request.minimum()).isEqualTo(minimum);
        assertThat(request.optional()).isEqualTo(optional);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pkg-config:zlib   | did you mean pkgconfig:zlib?
            brew:zlib         | write pkgconfig:MODULE, conda:PACKAGE
            conda:            | after conda: must come the name of a conda package
            conda:other::zlib | after conda: must come the name of a conda package
            apt:--yes         | after apt: must come the name of a Debian package
            pkgconfig:../zlib | after pkgconfig: must come
            folder:.          | the request folder:. with name=NAME
            folder:src/core   | core is reserved
            glib-2.0          | the request pkgconfig:glib-2.0
            """)
    void aFaultyFormSaysWhatToWrite(String text, String advice) {
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, () -> Requests.parse(text)))
                .contains(advice);
    }

    @Test
    void aGivenNameRescuesAFolderThatHasNone() {
        assertThat(Requests.parse("folder:.", "mine").name()).isEqualTo("mine");
    }

    @Test
    void additionsKeepThePortsOwnAndADefinitionReplacesItsNamesake() {
        Portfile portfile = portfile("{'definitions': ['WIDTH=8', 'KEPT'], 'skip': ['old']}");
        BindingAdditions additions = new BindingAdditions(
                List.of("more.h"), List.of("WIDTH=16"), List.of("int MAX(int a, int b)"), List.of("x*"), List.of());

        BindingsSpec spec = additions.applyTo(portfile, "demo").bindings();

        assertThat(spec.headers()).containsExactly("demo.h", "more.h");
        assertThat(spec.definitions()).containsExactly("KEPT", "WIDTH=16");
        assertThat(spec.macros()).containsExactly("int MAX(int a, int b)");
        assertThat(spec.skip()).containsExactly("old", "x*");
    }

    @Test
    void aPortOfOnlyCppTakesHeadersAndQualifiedNames() {
        List<String> skip = List.of("YAML::Node::Mark", "cv::ogl::*", "*::operator==", "*::operator[]", "A::~A");
        BindingAdditions additions = new BindingAdditions(List.of("more.h"), List.of(), List.of(), skip, List.of());

        BindingsSpec spec = additions
                .applyTo(portfile("{'cppHeaders': ['demo.h']}"), "demo")
                .bindings();

        assertThat(spec.bindsC()).isFalse();
        assertThat(spec.cppHeaders()).containsExactly("demo.h", "more.h");
        assertThat(spec.skip()).isEqualTo(skip);
    }

    private static BindingAdditions forCpp(boolean cpp, List<String> headers, String... templates) {
        return new BindingAdditions(
                headers, List.of(), List.of(), List.of(), List.of(), cpp, List.of(templates), List.of());
    }

    @Test
    void cppIsBoundBesideCWhenItOrOneOfItsHeadersIsAskedFor() {
        Portfile both = portfile("{'headers': ['c.h'], 'cppHeaders': ['db.h'], 'templates': ['f<int>']}");

        for (BindingAdditions additions :
                List.of(forCpp(true, List.of(), "f<long>"), forCpp(false, List.of("db.h"), "f<long>"))) {
            BindingsSpec spec = additions.applyTo(both, "demo").bindings();
            assertThat(spec.bindsCpp()).isTrue();
            assertThat(spec.headers()).containsExactly("c.h");
            assertThat(spec.templates()).containsExactly("f<int>", "f<long>");
        }
        BindingsSpec unbound =
                forCpp(true, List.of()).applyTo(portfile("null"), "demo").bindings();
        assertThat(unbound.bindsC()).isFalse();
        assertThat(unbound.cppHeaders()).containsExactly("demo.h");

        assertThatThrownBy(() -> forCpp(false, List.of(), "f<long>").applyTo(both, "demo"))
                .hasMessageContainingAll("no effect on demo", "cpp=true");
        assertThatThrownBy(() -> forCpp(true, List.of()).applyTo(portfile("{'preset': 'P.java'}"), "demo"))
                .hasMessageContaining("its preset");
        assertThatThrownBy(() -> forCpp(true, List.of(), "f<g<int>"))
                .hasMessageContainingAll("templates", "an instance of a template");
    }

    @Test
    void additionsThatCouldHaveNoEffectAreRefused() {
        BindingAdditions skip = new BindingAdditions(List.of(), List.of(), List.of(), List.of("x"), List.of());

        assertThatThrownBy(() -> skip.applyTo(portfile("{'preset': 'P.java'}"), "demo"))
                .hasMessageContaining("no effect on demo");
        assertThatThrownBy(() -> new BindingAdditions(List.of(), List.of("-DX"), List.of(), List.of(), List.of()))
                .hasMessageContainingAll("definitions", "without -D");
        assertThatThrownBy(() -> new BindingAdditions(List.of(), List.of(), List.of("MAX"), List.of(), List.of()))
                .hasMessageContainingAll("macros", "prototype");
    }

    private static Portfile portfile(String bindings) {
        String text = "{'formatVersion': 1, 'probe': {'header': 'demo.h'}, 'bindings': " + bindings + "}";
        return Json.bind(Json.tree(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8), "test"), Portfile.class);
    }
}
