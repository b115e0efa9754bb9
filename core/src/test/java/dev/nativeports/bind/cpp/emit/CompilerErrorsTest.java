package dev.nativeports.bind.cpp.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class CompilerErrorsTest {
    @Test
    void gccNamesTheCauseBeforeTheError() {
        assertThat(CompilerErrors.of("""
                np_unit_a: In function 'jlong np_a(JNIEnv*)':
                np_unit_a:1:40: error: no matching function
                np_unit_f:1:8: note: candidate: 'np_sub_f::np_sub_f()'
                box.h: In instantiation of 'size_t Box<T>::length() const [with T = int]':
                np_unit_b:1:99:   required from here
                box.h:3:5: error: request for member 'size'
                box.h:4:5: error: a second one
                box.h: In copy constructor 'Box::Box(const Box&)':
                box.h:9:1: error: one that no piece is named for
                """))
                .isEqualTo(Map.of(0xaL, "no matching function", 0xbL, "request for member 'size'"));
    }

    @Test
    void clangNamesItAfterwards() {
        assertThat(CompilerErrors.of("""
                np_unit_f:1:70: error: no matching constructor
                np_unit_a:1:9: note: in instantiation of function template specialization 'x' requested here
                box.h:3:5: error: member reference base type
                np_unit_b:1:99: note: in instantiation of member function 'Box<int>::length' requested here
                np_unit_c:1:2: error: unknown type name
                """))
                .isEqualTo(Map.of(
                        0xaL,
                        "no matching constructor",
                        0xbL,
                        "member reference base type",
                        0xcL,
                        "unknown type name"));
    }
}
