package dev.nativeports.port.portfile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CppCheckTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "gloo::sum<float>",
                "cv::Vec<float, 3>",
                "::f<>",
                "Mode<Cipher>::Encryption",
                "a::Cipher::Encryption",
                "f <unsigned long, -1>",
                "a::Box<::b::C>::get<const char *>",
                "Slot<std::function<void(int &, std::vector<int>)>>"
            })
    void aTemplateIdIsTaken(String text) {
        assertThat(CppCheck.isTemplateId(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "sum",
                "<int>",
                "f<int",
                "f<int>>",
                "f<(int>)>",
                "f<int>, g<int>",
                "f<int>g<int>",
                "f<int>(g<int>)::h<int>",
                "f<int>;",
                "f<int/**/>",
                "f<{}>",
                "f<'a'>",
                "f<\"a\">",
                "f<int\n>",
                "f<#a>",
                "f<:a:>",
                "a:b<int>"
            })
    void otherTextIsNot(String text) {
        assertThat(CppCheck.isTemplateId(text)).isFalse();
    }
}
