package dev.nativeports.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArgumentsTest {
    private static final Path BASE = Path.of("project").toAbsolutePath();

    @Test
    void eachSharedParameterReachesTheOptionOfItsName() throws Exception {
        Options none = new Arguments().options(BASE).build();
        for (Parameter parameter : Parameter.SHARED) {
            String value = parameter.kind() == Parameter.Kind.SWITCH
                    ? "true"
                    : parameter.kind() == Parameter.Kind.REGISTRIES ? "kind=builtin" : "x";
            Options options =
                    new Arguments().parse(parameter, value).options(BASE).build();
            RecordComponent option = Stream.of(Options.class.getRecordComponents())
                    .filter(each -> each.getName().equals(parameter.id()))
                    .findFirst()
                    .orElseThrow();

            assertThat(option.getAccessor().invoke(options))
                    .as(parameter.id())
                    .isNotEqualTo(option.getAccessor().invoke(none));
        }
    }

    @Test
    void aRequestInOneLineHasItsFields() {
        assertThat(Fields.parseRequest("cuda[driver,nvcc]>=12,zlib"))
                .isEqualTo(new PortRequest.ShortForm("cuda[driver,nvcc]>=12,zlib"));
        assertThat(
                        Fields.parseRequest(
                                "conda:gsl>=2; name=maths; macros=int MAX(int a, int b), int MIN(int a, int b);definitions=A=1;"))
                .isInstanceOfSatisfying(PortRequest.LongForm.class, request -> {
                    assertThat(request.from()).isEqualTo("conda:gsl>=2");
                    assertThat(request.name()).isEqualTo("maths");
                    assertThat(request.macros()).containsExactly("int MAX(int a, int b)", "int MIN(int a, int b)");
                    assertThat(request.definitions()).containsExactly("A=1");
                });
    }

    @Test
    void aCommaBetweenATemplatesArgumentsPartsNothing() {
        assertThat(Fields.parseRequest("conda:kit;cpp=true;templates=Vec<Pair<int,int>, 3>, sum<float>;libraries=a,b"))
                .isInstanceOfSatisfying(PortRequest.LongForm.class, request -> {
                    assertThat(request.cpp()).isEqualTo("true");
                    assertThat(request.templates()).containsExactly("Vec<Pair<int, int>, 3>", "sum<float>");
                    assertThat(request.libraries()).containsExactly("a", "b");
                });
    }

    @Test
    void skipIsPartedLikeTemplatesAndAnOperatorOpensNoBracket() {
        String names =
                "Box<int,float>::*, Box::operator<, *::operator<<, Ptr<A, B>::operator->, *::operator>=, f<A, B>, old";

        assertThat(Fields.parseRequest("kit;skip=" + names + ";templates=" + names))
                .isInstanceOfSatisfying(
                        PortRequest.LongForm.class,
                        request -> assertThat(request.skip())
                                .containsExactly(
                                        "Box<int, float>::*",
                                        "Box::operator<",
                                        "*::operator<<",
                                        "Ptr<A, B>::operator->",
                                        "*::operator>=",
                                        "f<A, B>",
                                        "old")
                                .isEqualTo(request.templates()));
    }

    @Test
    void aPatternThatNeverClosesItsBracketIsAnItemByItself() {
        assertThat(Fields.parseRequest("kit;skip=Grid<*, Cell<*, Box<int, float>::*, old"))
                .isInstanceOfSatisfying(
                        PortRequest.LongForm.class,
                        request -> assertThat(request.skip())
                                .containsExactly("Grid<*", "Cell<*", "Box<int, float>::*", "old"));
    }

    @Test
    void aWrongFieldIsNamed() {
        assertThatThrownBy(() -> Fields.parseRequest("zstd;header=zdict.h"))
                .hasMessageContaining("did you mean headers=VALUE?");
        assertThatThrownBy(() -> Fields.parseRequest("zstd;zlib")).hasMessageContaining("'zlib' in 'zstd;zlib'");
        assertThatThrownBy(() -> Fields.parseRequest("zstd;name=z")).hasMessageContaining("gives name twice");
    }

    @Test
    void anEmptyListOfKeysDoesNotTurnTheCheckOff() {
        assertThatThrownBy(() -> new Arguments().parse(Parameter.BINARY_CACHE_TRUSTED_KEYS, " "))
                .hasMessageContaining("is set, and is empty");
        assertThatThrownBy(() -> Fields.parseRegistry("kind=maven;trusted-keys="))
                .hasMessageContaining("trustedKeys in the build file is empty");
    }

    @Test
    void aSwitchIsOnlyTrueOrFalse() {
        assertThat(new Arguments().parse(Parameter.LOCKED, "").isOn(Parameter.LOCKED))
                .isTrue();
        assertThat(new Arguments().parse(Parameter.LOCKED, "False").isOn(Parameter.LOCKED))
                .isFalse();
        assertThatThrownBy(() -> new Arguments().parse(Parameter.LOCKED, "yes"))
                .hasMessageContaining("locked is 'yes'");
    }
}
